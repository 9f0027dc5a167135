#include "core/band.h"

#include "core/buffer.h"

namespace pixwind {

Band Band::allocate(const Layout& picture, Span rows) {
  const std::ptrdiff_t stride = padded_stride_bytes(picture);
  const auto buffer = std::make_shared<Buffer>(stride * rows.size());
  const Layout layout{picture.width, rows.size(), picture.channels, picture.type};
  return {.rows = rows, .view = {buffer->data(), layout, stride}, .owner = buffer};
}

Band Band::borrow(const ImageView& picture) {
  return {.rows = {0, picture.layout.height},
          .view = {const_cast<std::byte*>(picture.data), picture.layout, picture.stride_bytes}};
}

Band Band::part(Span some) const {
  Band band = *this;
  band.rows = some;
  band.view.layout.height = some.size();
  if (!device) band.view = view_of(some);
  return band;
}

}  // namespace pixwind
