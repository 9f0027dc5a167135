#include "ops/geometry/rotation.h"

#include <cmath>
#include <numbers>

#include "ops/filter/weighted_sum.h"
#include "ops/geometry/framing.h"
#include "ops/geometry/resize_filter.h"

namespace pixwind::ops {
namespace {

// The Robidoux cubic as a function of the squared distance, in ImageMagick's steps.
std::vector<float> robidoux_falloff() {
  const ResizeFilter filter(filter_kind("Robidoux"), {});
  std::vector<float> falloff(plan::Warp::kFalloffSize);
  for (int i = 0; i < 4 * plan::Warp::kFalloffSteps; ++i) {
    falloff[i] = static_cast<float>(filter.weight(std::sqrt(1.0 * i / plan::Warp::kFalloffSteps)));
  }
  return falloff;
}

plan::NodePtr warped(const plan::NodePtr& padded, const Rotation& rotation,
                     std::vector<float> falloff) {
  return plan::warp(padded, {rotation.map, std::move(falloff)},
                    static_cast<int>(rotation.box.width), static_cast<int>(rotation.box.height));
}

}  // namespace

Rotation::Rotation(Size from, double degrees, double x, double y, const Limits& limits) {
  const double cos = std::cos(degrees * std::numbers::pi / 180);
  const double sin = std::sin(degrees * std::numbers::pi / 180);
  const auto extent = [&](double origin, double along_x, double along_y) {
    const double corner = origin - x * along_x - y * along_y;
    const double across = from.width * along_x;
    const double down = from.height * along_y;
    const double first = std::floor(corner + std::min(across, 0.0) + std::min(down, 0.0) - 0.5);
    const double last = corner + std::max(across, 0.0) + std::max(down, 0.0);
    return std::pair<std::int64_t, std::int64_t>(first, std::ceil(last - first + 0.5));
  };
  std::tie(box.x, box.width) = extent(x, cos, -sin);
  std::tie(box.y, box.height) = extent(y, sin, cos);
  checked_size(box, limits);

  // From the centre of the box's first pixel, back to the original's pixel numbers.
  const double left = static_cast<double>(box.x) + 0.5 - x;
  const double top = static_cast<double>(box.y) + 0.5 - y;
  const std::array exact{cos,  sin, left * cos + top * sin + x - 0.5,
                         -sin, cos, top * cos - left * sin + y - 0.5};
  std::copy(exact.begin(), exact.end(), map.begin());
}

void rotate(Picture& picture, const Rotation& rotation, const Colour& fill) {
  const plan::NodePtr in = with_channels(picture.node, channels_for(picture.layout(), fill));
  const Colour outside = premultiplied_border({Beyond::Fill, Beyond::Fill, fill}, in->layout).fill;
  const Transform sum = [&](const plan::NodePtr& samples) {
    const plan::NodePtr padded = plan::with_warp_margin(samples, outside.samples(in->layout));
    plan::NodePtr filtered = warped(padded, rotation, robidoux_falloff());
    if (!in->layout.has_alpha()) return filtered;
    // Where the filter's negative lobes leave no alpha to divide by, ImageMagick interpolates.
    return plan::point({filtered, warped(padded, rotation, {})},
                       [](std::span<const plan::Pixel> both) {
                         plan::Pixel result;
                         for (std::size_t c = 0; c < both[0].size(); ++c) {
                           result.push_back(if_less(0, both[0].back(), both[0][c], both[1][c]));
                         }
                         return result;
                       });
  };
  picture.set_computed(WeightedSum{sum, ChannelMask().select(in->layout)}.apply(in));
  picture.page = {rotation.box.width, rotation.box.height, rotation.box.x, rotation.box.y};
}

plan::NodePtr rotated_gray(const plan::NodePtr& gray, const Rotation& rotation, float fill) {
  return warped(plan::with_warp_margin(gray, {fill}), rotation, {});
}

}  // namespace pixwind::ops
