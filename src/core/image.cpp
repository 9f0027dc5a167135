#include "pixwind/image.h"

#include "core/buffer.h"
#include "core/limits.h"

namespace pixwind {

Image::Image(const Layout& layout) {
  check_layout(layout);
  const auto buffer = std::make_shared<Buffer>(layout.row_bytes() * layout.height);
  view_ = {buffer->data(), layout};
  memory_ = buffer;
}

}  // namespace pixwind
