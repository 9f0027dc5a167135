#include "ops/geometry/framing.h"

#include <algorithm>

#include "base/fail.h"

namespace pixwind::ops {
plan::NodePtr solid(Size size, int channels, const Colour& colour) {
  static constexpr std::array<std::uint8_t, 4> kUnread{};
  const Layout layout{1, 1, channels};
  return window(plan::input(Band::borrow({&kUnread, layout})), {size.width, size.height, 1, 1},
                colour);
}

plan::NodePtr window(const plan::NodePtr& picture, const Box& box, const Colour& fill) {
  const Layout& layout = picture->layout;
  if (box.x == 0 && box.y == 0 && box.width == layout.width && box.height == layout.height) {
    return picture;
  }
  return plan::remap(
      picture, {plan::window_indices(box.x, box.width, layout.width),
                plan::window_indices(box.y, box.height, layout.height), fill.samples(layout)});
}

plan::NodePtr edge_padded(const plan::NodePtr& picture, Size size) {
  const Layout& layout = picture->layout;
  if (size == Size{layout.width, layout.height}) return picture;
  plan::Remap remap = plan::identity_remap(layout);
  remap.columns.resize(size.width, layout.width - 1);
  remap.rows.resize(size.height, layout.height - 1);
  return plan::remap(picture, std::move(remap));
}

int channels_for(const Layout& layout, const Colour& colour) {
  const bool has_alpha = !colour.is_opaque() || colour.channels % 2 == 0;
  return common_channels(layout.channels, (colour.is_gray() ? 1 : 3) + (has_alpha ? 1 : 0));
}

int common_channels(int one, int other) {
  return (std::max(one, other) < 3 ? 1 : 3) + (one % 2 == 0 || other % 2 == 0 ? 1 : 0);
}

Size checked_size(const Box& box, const Limits& limits) {
  if (box.width < 1 || box.height < 1) {
    fail(ErrorCode::Limit, "the result would be {}x{}, which has no pixels", box.width, box.height);
  }
  limits.check_size(static_cast<double>(box.width), static_cast<double>(box.height), "the result");
  return {static_cast<int>(box.width), static_cast<int>(box.height)};
}

void crop(Picture& picture, Box box, const Settings& settings) {
  const Size size = size_of(picture);
  const Canvas page = picture.whole_page();
  if (box.width == 0) box.width = page.width;
  if (box.height == 0) box.height = page.height;
  const std::int64_t left = std::max(box.x, page.x);
  const std::int64_t top = std::max(box.y, page.y);
  const std::int64_t width = std::min(box.x + box.width, page.x + size.width) - left;
  const std::int64_t height = std::min(box.y + box.height, page.y + size.height) - top;
  if (width > 0 && height > 0) {
    picture.node = window(picture.node, {width, height, left - page.x, top - page.y});
    picture.page = {page.width, page.height, left, top};
    return;
  }

  // ImageMagick gives up on a box that begins exactly at the right or bottom edge.
  const bool gives_up =
      width >= 0 && height >= 0 && box.x + box.width > page.x && box.y + box.height > page.y;
  settings.files.warn(fmt::format(
      "{}: the crop {}x{}{:+}{:+} lies outside the picture, which is {}x{}{:+}{:+}{}; {}",
      picture.name(), box.width, box.height, box.x, box.y, size.width, size.height, page.x, page.y,
      page.x != 0 || page.y != 0 ? " until +repage" : "",
      gives_up ? "it stays as it is" : "the result is one transparent pixel"));
  if (!gives_up) leave_nothing(picture, settings);
}

void leave_nothing(Picture& picture, const Settings& settings) {
  Colour clear = settings.background;
  clear.alpha = 0;
  const Canvas page = picture.whole_page();
  picture.page = {page.width, page.height, -1, -1};
  picture.set_computed(solid({1, 1}, channels_for(picture.layout(), clear), clear));
}

}  // namespace pixwind::ops
