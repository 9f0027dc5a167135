#include "ops/geometry/trim.h"

#include <algorithm>
#include <numbers>

#include "ops/geometry/framing.h"
#include "ops/tone/adjustments.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

Pixel pixel_at(const NodePtr& picture, int x, int y, plan::Evaluator& evaluator) {
  const plan::Tally one =
      evaluator.tally(plan::levels_as(plan::remap(picture, {{x}, {y}}), SampleType::F32));
  return {one.least.begin(), one.least.begin() + picture->layout.channels};
}

}  // namespace

Box content_box(Picture& picture, double fuzz, plan::Evaluator& evaluator) {
  const NodePtr node = picture.node = evaluator.hold(picture.node);
  const Size size = size_of(picture);
  const Pixel top_left = pixel_at(node, 0, 0, evaluator);
  const Pixel top_right = pixel_at(node, size.width - 1, 0, evaluator);
  const Pixel bottom_left = pixel_at(node, 0, size.height - 1, evaluator);
  // Each of two colours brings its own fuzz.
  const double limit = squared_fuzz(std::numbers::sqrt2 * fuzz);

  // The extremes of these four channels are the edges of the box.
  const auto edges = [&](const Pixel& pixel) {
    const auto [x, y] = position_of(pixel[0]);
    const auto unless_like = [&](const Pixel& corner, Value position, int otherwise) {
      return if_less(limit, squared_distance(pixel, corner), position, otherwise);
    };
    return Pixel{unless_like(top_left, x, size.width), unless_like(top_left, y, size.height),
                 unless_like(top_right, x, 0), unless_like(bottom_left, y, 0)};
  };
  const plan::Tally tally = evaluator.tally(plan::point(node, edges));
  const auto left = static_cast<int>(tally.least[0]);
  const auto top = static_cast<int>(tally.least[1]);
  // In a picture of one column or row, ImageMagick's box ends one past it.
  const int right = std::max(static_cast<int>(tally.most[2]), size.width == 1 ? 1 : 0);
  int bottom = std::max(static_cast<int>(tally.most[3]), size.height == 1 ? 1 : 0);
  if (left == size.width) return {size.width == 1 ? 1 : 0, size.height == 1 ? 1 : 0, left, top};

  // Left of the right edge, what differs from the fourth corner moves the bottom edge too.
  if (fuzz > 0 && right > 0 && bottom + 1 < size.height) {
    const Pixel corner = pixel_at(node, size.width - 1, size.height - 1, evaluator);
    const Box below{right, size.height - bottom, 0, bottom};
    const NodePtr rows = plan::point(window(node, below), [&](const Pixel& pixel) {
      return Pixel{if_less(limit, squared_distance(pixel, corner), position_of(pixel[0]).y + bottom,
                           bottom)};
    });
    bottom = static_cast<int>(evaluator.tally(rows).most[0]);
  }
  return {right + 1 - left, bottom + 1 - top, left, top};
}

}  // namespace pixwind::ops
