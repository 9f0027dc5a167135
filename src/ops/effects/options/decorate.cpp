#include <cmath>

#include "ops/compose/compose.h"
#include "ops/effects/decoration.h"
#include "ops/filter/correlate.h"
#include "ops/filter/gaussian.h"
#include "ops/geometry/framing.h"
#include "ops/geometry/region_options.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

void frame_by(const Region& region, Picture& picture, const Settings& settings) {
  add_frame(picture, margins_of(region, size_of(picture)), settings);
}

Action parse_raise(bool sunken, Words words) {
  return each_picture([=, region = Region(words[0])](Picture& picture, const Settings&) {
    const Box bevel = margins_of(region, size_of(picture));
    const auto side = [](std::int64_t length) {
      return static_cast<int>(std::min<std::int64_t>(length, 1 << 29));
    };
    raise_edges(picture, {side(bevel.width), side(bevel.height)}, sunken);
  });
}

// To the nearest whole number, and a half down.
double whole_pixels(double offset) {
  return std::ceil(in_range(offset, -1e6, 1e6, "an offset") - 0.5);
}

Action parse_shadow(Words words) {
  const Numbers n = parse_numbers(words[0], "OPACITYxSIGMA+X+Y, such as 80x3+5+5", 4);
  const Shadow shadow{in_range(n.get(0, 0), 0, 1e6, "the opacity") / 100,
                      in_range(n.get(1, 1), 0, 10'000, "sigma"),
                      static_cast<std::int64_t>(whole_pixels(n.get(2, 4))),
                      static_cast<std::int64_t>(whole_pixels(n.get(3, 4)))};
  return each_picture([shadow](Picture& picture, const Settings& settings) {
    cast_shadow(picture, shadow, settings);
  });
}

// White inside an ellipse about the picture's middle, as drawn with a stroke of one pixel.
NodePtr oval(Size size, double half_width, double half_height) {
  return plan::generate(size.width, size.height, [&](const plan::Position& at) {
    const Value x = (at.x - size.width / 2.0) / half_width;
    const Value y = (at.y - size.height / 2.0) / half_height;
    const Value radius = plan::hypot(x, y);
    const Value slope = plan::hypot(x / half_width, y / half_height);
    const Value pixels_inside = if_less(0, slope, (1 - radius) * radius / slope, 1);
    constexpr double kStrokeReach = 1.12;  // which gives the area that ImageMagick covers
    return Pixel{clamp(pixels_inside + kStrokeReach, 0, 1) * plan::kWhite};
  });
}

Action parse_vignette(Words words) {
  const Numbers n = parse_numbers(words[0], "RADIUSxSIGMA+X+Y, such as 0x20", 4);
  return each_picture(
      [n, gaussian = Gaussian::from(n)](Picture& picture, const Settings& settings) {
        const Size size = size_of(picture);
        const auto half_axis = [&](int place, int length) {
          const double inset =
              n.values[place] ? *n.values[place] * (n.has('%') ? length / 100.0 : 1) : 0.1 * length;
          return std::max(std::fabs(length / 2.0 - whole_pixels(inset)), 0.01);
        };
        const NodePtr mask =
            correlate_both_ways(oval(size, half_axis(2, size.width), half_axis(3, size.height)),
                                gaussian.blur_taps(), settings.border());
        const int channels = channels_for(picture.layout(), settings.background);
        const NodePtr in = with_channels(picture.node, common_channels(channels, 2));
        picture.set_computed(plan::point({in, mask}, [](std::span<const Pixel> both) {
          Pixel pixel = both[0];
          pixel.back() = to_unit(pixel.back()) * both[1][0];
          return pixel;
        }));
        lay_over(picture, settings.background);
        picture.page = {size.width, size.height};
      });
}

}  // namespace

void declare_decorate(Options& options) {
  options.push_back({
      .name = "-frame",
      .arguments = "WxH+OUTER+INNER",
      .summary = "Add a frame of -mattecolor, with bevels",
      .details = "OUTER and INNER are the widths of the two bevels. -bordercolor shows through "
                 "transparent pixels.",
      .differences = "A gray picture takes the colour of -mattecolor.",
      .calls =
          [] {
            return Calls{{"{width}x{height}+{outer}+{inner}",
                          {integer("width", "At each side, in pixels"),
                           integer("height", "At the top and the bottom"),
                           integer("outer", "The width of the outer bevel", 0),
                           integer("inner", "The width of the inner bevel", 0)}}};
          },
      .parse = with_region(frame_by),
  });
  options.push_back({
      .name = "-raise",
      .arguments = "WxH",
      .summary = "Light the edges, so that the picture looks like a button",
      .call_name = "raise_edges",
      .calls = sides_calls,
      .parse = std::bind_front(parse_raise, false),
  });
  options.push_back({
      .name = "+raise",
      .arguments = "WxH",
      .summary = "Light the edges, so that the picture looks sunken",
      .call_name = "sink_edges",
      .calls = sides_calls,
      .parse = std::bind_front(parse_raise, true),
  });
  options.push_back({
      .name = "-shadow",
      .arguments = "OPACITYxSIGMA+X+Y",
      .summary = "Replace the picture by its shadow, in the colour of -background",
      .details =
          "The offset goes into its place on the canvas, so that -layers merge or -flatten puts it "
          "there:\n"
          "  ( +clone -background black -shadow 60x4+5+5 ) +swap -background none -layers merge",
      .calls =
          [] {
            return Calls{
                {"{opacity_percent}x{sigma}{+:x}{+:y}",
                 {real("opacity_percent", "Of the shadow"),
                  real("sigma", "Its softness, in pixels"),
                  integer("x", "To the right, in pixels", 4), integer("y", "Down, in pixels", 4)}}};
          },
      .parse = parse_shadow,
  });
  options.push_back({
      .name = "-vignette",
      .arguments = "RADIUSxSIGMA+X+Y",
      .summary = "Fade the picture into -background outside an ellipse",
      .details = "SIGMA is the softness. The ellipse is X and Y pixels, or percent, inside the "
                 "edges; 10% by default.",
      .differences =
          "The ellipse is antialiased a little differently, which shows only with a small SIGMA.\n"
          "An opaque -background leaves no alpha channel.",
      .calls = gaussian_calls,
      .parse = parse_vignette,
  });
}

}  // namespace pixwind::ops
