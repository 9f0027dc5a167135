// The effects that bring out edges.

#include <cmath>
#include <numbers>

#include "ops/compose/compose.h"
#include "ops/effects/neighbours.h"
#include "ops/filter/convolution.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/stretch.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

Gaussian parse_edge_size(const std::string& text) {
  return Gaussian::from(parse_numbers(text, "RADIUSxSIGMA, such as 0x1", 4));
}

Action parse_edge(Words words) {
  return each_picture(
      [radius = parse_edge_size(words[0]).radius](Picture& picture, const Settings& settings) {
        detect_edges(picture, radius, settings);
      });
}

// The kernel is the rising diagonal of a Gaussian, negative but for its centre.
Action parse_emboss(Words words) {
  return each_picture([gaussian = parse_edge_size(words[0])](
                          Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    const int half = gaussian.half_width_rounded_up(1);
    Kernel kernel = Kernel::blank(2 * half + 1, 2 * half + 1, settings.limits());
    for (int i = -half; i <= half; ++i) {
      kernel.at(half + i, half - i) = i == 0 ? 1 : -gaussian.at(i * std::numbers::sqrt2);
    }
    const double scale = safe_inverse(kernel.sum());
    kernel.scale(scale, scale);
    const Convolution convolution(picture, settings);
    picture.set_computed(convolution.run(std::array{convolution.scaled(kernel)}));
    equalize(picture, evaluator);
  });
}

Action parse_charcoal(Words words) {
  return each_picture([gaussian = parse_edge_size(words[0])](
                          Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    picture.node = with_channels(picture.node, picture.layout().colour_channels());
    detect_edges(picture, gaussian.radius, settings);
    picture.node = clipped(picture.node);
    picture.node = Convolution(picture, settings).blurred(gaussian);
    stretch_contrast(picture, evaluator, {});
    if (picture.layout().channels > 1) picture.metadata.icc.clear();  // it no longer fits
    picture.set_computed(with_channels(
        map_selected(picture, [](Value level, int) { return plan::kWhite - level; }), 1));
    picture.in_stored_space = false;
  });
}

// The luma is taken for a height, and the surface is lit from far away.
Action parse_shade(bool keeps_colour, Words words) {
  const Numbers n = parse_numbers(words[0], "AZIMUTHxELEVATION in degrees, such as 120x45", 2);
  const double azimuth = n.get(0, 0) * std::numbers::pi / 180;
  const double elevation = n.get(1, 0) * std::numbers::pi / 180;
  return each_picture([=](Picture& picture, const Settings& settings) {
    const Selection selection = picture.selection();
    picture.set_computed(plan::point(
        neighbours_of(picture.node, square_around(1), settings.border()),
        [&](std::span<const Pixel> p) {
          const auto height = [&](int i) { return to_unit(clamp(luma(p[i]), 0, plan::kWhite)); };
          const Value x = height(0) + height(3) + height(6) - (height(2) + height(5) + height(8));
          const Value y = height(6) + height(7) + height(8) - (height(0) + height(1) + height(2));
          const Value facing =
              fma(x, std::cos(azimuth) * std::cos(elevation),
                  fma(y, std::sin(azimuth) * std::cos(elevation), 2 * std::sin(elevation)));
          const Value light = max(facing, 0) / sqrt(fma(x, x, fma(y, y, 4)));
          Pixel out = p[4];
          for (int c = 0; c < selection.count; ++c) {
            if (selection[c]) out[c] = light * (keeps_colour ? out[c] : plan::kWhite);
          }
          return out;
        }));
  });
}

}  // namespace

void declare_edges(Options& options) {
  options.push_back({
      .name = "-edge",
      .arguments = "RADIUS",
      .summary = "Keep only where the picture changes",
      .details = "A RADIUS of 0 is 2.",
      .calls =
          [] {
            return Calls{{"{radius}", {real("radius", "In pixels", 1)}}};
          },
      .parse = parse_edge,
  });
  options.push_back({
      .name = "-emboss",
      .arguments = "RADIUSxSIGMA",
      .summary = "Make the picture look stamped into metal",
      .calls = gaussian_calls,
      .parse = parse_emboss,
  });
  options.push_back({
      .name = "-charcoal",
      .arguments = "RADIUSxSIGMA",
      .summary = "Make the picture look drawn in charcoal",
      .differences = "Alpha is dropped before the edges are found, where ImageMagick divides them "
                     "by nearly nothing.",
      .calls =
          [] {
            return Calls{{"{radius}x{sigma}",
                          {real("radius", "The width of the strokes, in pixels"),
                           real("sigma", "Their softness", 1)}}};
          },
      .parse = parse_charcoal,
  });
  options.push_back({
      .name = "-shade",
      .arguments = "AZIMUTHxELEVATION",
      .summary = "Light the picture as a relief, and keep only the light",
      .calls =
          [] {
            return Calls{{"{azimuth}x{elevation}",
                          {real("azimuth", "In degrees"), real("elevation", "In degrees")}}};
          },
      .parse = std::bind_front(parse_shade, false),
  });
  options.push_back({
      .name = "+shade",
      .arguments = "AZIMUTHxELEVATION",
      .summary = "Light the picture as a relief, and keep its colours",
      .call_name = "shade_in_colour",
      .calls =
          [] {
            return Calls{{"{azimuth}x{elevation}",
                          {real("azimuth", "In degrees"), real("elevation", "In degrees")}}};
          },
      .parse = std::bind_front(parse_shade, true),
  });
}

}  // namespace pixwind::ops
