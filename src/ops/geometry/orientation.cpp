#include "ops/geometry/orientation.h"

#include <algorithm>
#include <utility>

namespace pixwind::ops {

void turn(Picture& picture, Turn how) {
  if (how == Turn::None) return;
  const Size from = size_of(picture);
  plan::Remap remap = plan::identity_remap(picture.layout());
  Canvas& page = picture.page;

  remap.transposed = how >= Turn::Transpose;
  if (remap.transposed) {
    remap.columns.swap(remap.rows);
    if (auto& resolution = picture.metadata.resolution) std::swap(resolution->x, resolution->y);
    if (how == Turn::Transpose || how == Turn::Transverse) {
      page = rescaled_page(page, from, {from.height, from.width});  // as ImageMagick does
    }
    page = {page.height, page.width, page.y, page.x};
  }

  const auto mirror = [](std::vector<int>& indices, std::int64_t canvas, std::int64_t& offset) {
    std::reverse(indices.begin(), indices.end());
    if (canvas != 0) offset = canvas - std::ssize(indices) - offset;
  };
  const bool both = how == Turn::Half || how == Turn::Transverse;
  if (both || how == Turn::Flop || how == Turn::Clockwise)
    mirror(remap.columns, page.width, page.x);
  if (both || how == Turn::Flip || how == Turn::Anticlockwise) {
    mirror(remap.rows, page.height, page.y);
  }
  picture.node = plan::remap(picture.node, std::move(remap));
}

void auto_orient(Picture& picture) {
  const int value = std::exchange(picture.orientation, 1);
  if (picture.metadata.orientation != 0) picture.metadata.orientation = 1;
  if (value >= 1 && value <= 8) turn(picture, static_cast<Turn>(value));
}

}  // namespace pixwind::ops
