#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/arguments/arguments.h"
#include "ops/filter/weighted_sum.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

plan::NodePtr spun(const plan::NodePtr& picture, double radians, const Border& border) {
  const Layout& layout = picture->layout;
  const double radius = std::hypot(layout.width - 1, layout.height - 1) / 2;
  const int count = std::min(static_cast<int>(4 * radians * std::sqrt(radius) + 2), 65536);
  const double spacing = radians / (count - 1);
  plan::RotationalBlur blur{.radius = static_cast<float>(radius)};
  for (int t = 0; t < count; ++t) {
    const double angle = spacing * t - spacing * (count - 1) / 2;
    blur.turns.push_back(
        {static_cast<float>(std::cos(angle) - 1), static_cast<float>(std::sin(angle))});
  }

  // No arc leaves the circle through the corners, or is longer than the corners'.
  const auto reach = [&](int size) {
    const int margin =
        static_cast<int>(std::min(radius * radians / 2, radius - (size - 1) / 2.0)) + 2;
    return Span{-margin, size + margin};
  };
  const Bordered bordered =
      with_clamped_border(picture, {reach(layout.width), reach(layout.height)}, border);
  blur.left = bordered.left;
  blur.top = bordered.top;
  return plan::rotational_blur(bordered.node, std::move(blur), layout.width, layout.height);
}

Action parse_rotational_blur(Words words) {
  const double degrees =
      in_range(parse_numbers(words[0], "an angle in degrees").get(0, 0), -720, 720, "the angle");
  return each_picture([radians = std::numbers::pi * std::fabs(degrees) / 180](
                          Picture& picture, const Settings& settings) {
    const Border border = premultiplied_border(settings.border(), picture.layout());
    const Transform sum = [&](const plan::NodePtr& in) { return spun(in, radians, border); };
    picture.set_computed(WeightedSum{sum, picture.selection()}.apply(picture.node));
  });
}

Calls arc_calls() {
  return Calls{{"{angle}", {real("angle", "The length of the arc, in degrees")}}};
}

}  // namespace

void declare_rotational_blur(Options& options) {
  options.push_back({
      .name = "-rotational-blur",
      .arguments = "ANGLE",
      .summary = "Blur along circles about the centre",
      .details = "The arc reaches half of ANGLE each way, so its sign does not matter.",
      .differences = "In a large picture, about one pixel in 75000 takes another neighbour and is "
                     "up to 3 levels off.\n"
                     "A negative angle gives the same as the positive one.",
      .calls = arc_calls,
      .parse = parse_rotational_blur,
  });
  options.push_back({
      .name = "-radial-blur",
      .arguments = "ANGLE",
      .summary = "The old name of -rotational-blur",
      .differences = "It is accepted, where ImageMagick 7 refuses it.",
      .calls = arc_calls,
      .parse = parse_rotational_blur,
  });
}

}  // namespace pixwind::ops
