#include <algorithm>
#include <cmath>

#include "ops/arguments/arguments.h"
#include "ops/filter/kernel.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

// ImageMagick's triangle lacks its last two taps and is not scaled up again, which brightens flat
// areas a little. To match it, neither is this one.
plan::NodePtr surrounding_luma(const plan::NodePtr& picture, int half, const Border& border) {
  plan::Filter triangle{.axis = plan::Axis::Y, .offset = -half};
  for (int i = -half; i <= half - 2; ++i) {
    triangle.weights.push_back(
        static_cast<float>((half + 1 - std::abs(i)) / std::pow(half + 1, 2)));
  }
  if (half == 0) triangle.weights = {0};
  // Virtual pixels count only above and below the picture.
  const Layout& layout = picture->layout;
  const Bordered bordered =
      with_border(picture, {{0, layout.width}, triangle.reach({0, layout.height})}, border);
  triangle.offset = bordered.top - half;
  triangle.edge = bordered.edge;
  const plan::NodePtr down = plan::filter(with_channels(bordered.node, 1), triangle, layout.height);
  triangle.axis = plan::Axis::X;
  triangle.offset = -half;
  triangle.edge = plan::Edge::Reflect;
  return plan::filter(down, triangle, layout.width);
}

Action parse_local_contrast(Words words) {
  const Numbers n = parse_numbers(words[0], "RADIUSxSTRENGTH, such as 10x30", 2);
  const double radius = std::fabs(in_range(n.get(0, 10), -1000, 1000, "the radius"));
  const double strength = in_range(n.get(1, 12.5), -1e6, 1e6, "the strength") / 100;

  return each_picture([=](Picture& picture, const Settings& settings) {
    const Layout layout = picture.layout();
    const int half = static_cast<int>(std::max(layout.width, layout.height) * 0.002 * radius);
    Kernel::check_size(2.0 * half, 1, settings.limits());
    const Selection selection = picture.selection();
    const auto formula = [&](std::span<const plan::Pixel> in) {
      const plan::Value own = luma(in[0]);
      const plan::Value gain = if_less(0, abs(own), fma(own - in[1][0], strength, own) / own, 0);
      plan::Pixel out = in[0];
      for (int c = 0; c < layout.colour_channels(); ++c) {
        if (selection[c]) out[c] = out[c] * gain;
      }
      return out;
    };
    picture.set_computed(plan::point(
        {picture.node, surrounding_luma(picture.node, half, settings.border())}, formula));
  });
}

}  // namespace

void declare_local_contrast(Options& options) {
  options.push_back({
      .name = "-local-contrast",
      .arguments = "RADIUSxSTRENGTH",
      .summary = "Raise each pixel's contrast with its surroundings",
      .details = "RADIUS (default 10) is in five-hundredths of the longer side, and STRENGTH "
                 "(default 12.5) in\n"
                 "percent. A negative STRENGTH lowers the contrast.",
      .differences =
          "Black stays black, where ImageMagick makes it NaN.\n"
          "A picture narrower than the radius is mirrored, where ImageMagick reads unset memory.",
      .calls =
          [] {
            return Calls{{"{radius}x{strength}",
                          {real("radius", "In five-hundredths of the longer side", 10),
                           real("strength", "In percent", 12.5)}}};
          },
      .parse = parse_local_contrast,
  });
}

}  // namespace pixwind::ops
