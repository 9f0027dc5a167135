#include "ops/geometry/trim.h"

#include <algorithm>

#include "ops/geometry/framing.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

// A picture whose every pixel holds its x, or its y.
NodePtr positions(plan::Axis axis, Size size) {
  const bool across = axis == plan::Axis::X;
  const Layout layout{across ? size.width : 1, across ? 1 : size.height, 3};
  const Band digits = Band::allocate(layout, {0, layout.height});
  for (int p = 0; p < layout.width * layout.height; ++p) {
    std::byte* pixel = across ? digits.view.row(0) + 3 * p : digits.view.row(p);
    for (int c = 0; c < 3; ++c) pixel[c] = static_cast<std::byte>(p >> 8 * c);
  }
  const NodePtr line = plan::point(plan::input(digits), [](const Pixel& d) {
    return Pixel{fma(fma(d[2], 256, d[1]), 256, d[0])};
  });
  return plan::remap(line,
                     {across ? plan::identity_indices(size.width) : std::vector(size.width, 0),
                      across ? std::vector(size.height, 0) : plan::identity_indices(size.height)});
}

Pixel pixel_at(const NodePtr& picture, int x, int y, plan::Evaluator& evaluator) {
  const plan::Tally one =
      evaluator.tally(plan::levels_as(plan::remap(picture, {{x}, {y}}), SampleType::F32));
  return {one.least.begin(), one.least.begin() + picture->layout.channels};
}

// The square of ImageMagick's distance between colours, in which hidden colour does not count.
Value squared_distance(const Pixel& a, const Pixel& b) {
  const int colours = a.size() < 3 ? 1 : 3;
  Value sum = 0;
  for (int c = 0; c < colours; ++c) sum = fma(a[c] - b[c], a[c] - b[c], sum);
  sum = sum / colours;
  if (a.size() % 2 != 0) return sum;
  const Value alpha = a.back() - b.back();
  return fma(sum, max(to_unit(a.back()) * to_unit(b.back()), 0), alpha * alpha);
}

}  // namespace

Box content_box(Picture& picture, double fuzz, plan::Evaluator& evaluator) {
  const NodePtr node = picture.node = evaluator.hold(picture.node);
  const Size size = size_of(picture);
  const Pixel top_left = pixel_at(node, 0, 0, evaluator);
  const Pixel top_right = pixel_at(node, size.width - 1, 0, evaluator);
  const Pixel bottom_left = pixel_at(node, 0, size.height - 1, evaluator);
  // Each of two colours brings its own fuzz.
  const double limit = std::max(2 * fuzz * fuzz, 0.5 / (plan::kU16PerLevel * plan::kU16PerLevel));

  // The extremes of these four channels are the edges of the box.
  const auto edges = [&](std::span<const Pixel> in) {
    const auto unless_like = [&](const Pixel& corner, Value position, int otherwise) {
      return if_less(limit, squared_distance(in[0], corner), position, otherwise);
    };
    return Pixel{unless_like(top_left, in[1][0], size.width),
                 unless_like(top_left, in[2][0], size.height), unless_like(top_right, in[1][0], 0),
                 unless_like(bottom_left, in[2][0], 0)};
  };
  const plan::Tally tally = evaluator.tally(
      plan::point({node, positions(plan::Axis::X, size), positions(plan::Axis::Y, size)}, edges));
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
    const NodePtr rows = plan::point(
        {window(node, below), window(positions(plan::Axis::Y, size), below)},
        [&](std::span<const Pixel> in) {
          return Pixel{if_less(limit, squared_distance(in[0], corner), in[1][0], bottom)};
        });
    bottom = static_cast<int>(evaluator.tally(rows).most[0]);
  }
  return {right + 1 - left, bottom + 1 - top, left, top};
}

}  // namespace pixwind::ops
