#include "ops/effects/decoration.h"

#include <algorithm>
#include <cmath>

#include "ops/compose/compose.h"
#include "ops/filter/correlate.h"
#include "ops/filter/gaussian.h"
#include "ops/geometry/framing.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

/// The sloping rim of a rectangle, whose four sides meet on the diagonals.
struct Bevel {
  Box rectangle;
  Size thickness;
  int bottom_shift = 0;  ///< ImageMagick's -raise draws the lower diagonals this much further in.

  /// The value of the left, top, right or bottom side for a place on one of them, or else
  /// `elsewhere`.
  Value side_at(const plan::Position& at, const std::array<Value, 4>& sides,
                Value elsewhere) const {
    const auto width = static_cast<double>(rectangle.width);
    const Value x = at.x - static_cast<double>(rectangle.x);
    const Value y = at.y - static_cast<double>(rectangle.y);
    const Value from_bottom = static_cast<double>(rectangle.height - 1) - y;
    const auto across = [&](Value inset, Value middle) {
      return if_less(x, inset, sides[0], if_less(x, width - inset, middle, sides[2]));
    };
    const Value side =
        if_less(y, thickness.height, across(y, sides[1]),
                if_less(from_bottom, thickness.height, across(from_bottom + bottom_shift, sides[3]),
                        across(thickness.width, elsewhere)));
    return if_less(min(min(x, y), min(width - 1 - x, from_bottom)), 0, elsewhere, side);
  }
};

// `kept` out of 255 parts of a level, and the rest of `other`.
Value blended_toward(Value level, double kept, double other) {
  return fma(level, kept / 255, other * (255 - kept) / 255);
}

}  // namespace

void add_frame(Picture& picture, const Box& frame, const Settings& settings) {
  const Size inside = size_of(picture);
  if (frame.x < 0 || frame.y < 0 || frame.x + frame.y > std::min(frame.width, frame.height)) {
    fail_usage("the two bevels must fit into the frame");
  }
  const Size size = checked_size({inside.width + 2 * frame.width, inside.height + 2 * frame.height},
                                 settings.limits());
  const int outer = static_cast<int>(frame.x);
  const int inner = static_cast<int>(frame.y);
  const Bevel rise{{size.width, size.height}, {outer, outer}};
  const Bevel fall{{inside.width + 2 * inner, inside.height + 2 * inner, frame.width - inner,
                    frame.height - inner},
                   {inner, inner}};

  const Picture framed = picture;
  const Colour& backing = settings.border_colour;
  const Layout layout{1, 1,
                      common_channels(channels_for(picture.layout(), settings.matte_colour),
                                      backing.is_gray() ? 1 : 3)};
  const auto matte = settings.matte_colour.samples(layout);
  const auto behind = backing.samples(layout);
  picture.node = plan::generate(size.width, size.height, [&](const plan::Position& at) {
    const Value beyond = max(abs(at.x - (size.width - 1) / 2.0) - inside.width / 2.0,
                             abs(at.y - (size.height - 1) / 2.0) - inside.height / 2.0);
    Pixel pixel;
    for (int c = 0; c < layout.channels; ++c) {
      // ImageMagick's four shades, from the lightest to the darkest.
      const Value highlight = blended_toward(matte[c], 130, plan::kWhite);
      const Value accent = blended_toward(matte[c], 175, plan::kWhite);
      const Value shade = blended_toward(matte[c], 135, 0);
      const Value trough = blended_toward(matte[c], 110, 0);
      const Value lit =
          rise.side_at(at, {highlight, accent, shade, trough},
                       fall.side_at(at, {shade, trough, highlight, accent}, matte[c]));
      pixel.push_back(if_less(beyond, 0, behind[c], c < layout.colour_channels() ? lit : matte[c]));
    }
    return pixel;
  });
  composite(picture, framed, frame.width, frame.height, settings);
  if (picture.page.width != 0) picture.page.width += 2 * frame.width;
  if (picture.page.height != 0) picture.page.height += 2 * frame.height;
}

void raise_edges(Picture& picture, Size bevel, bool sunken) {
  const Size size = size_of(picture);
  if (size.width <= 2 * bevel.width || size.height <= 2 * bevel.height) {
    fail_usage("a bevel of {}x{} leaves nothing of {}x{}", bevel.width, bevel.height, size.width,
               size.height);
  }
  const double light = sunken ? 0 : plan::kWhite;
  const double dark = plan::kWhite - light;
  const Bevel rim{{size.width, size.height}, bevel, 1};
  picture.set_computed(map_selected(picture, [&](Value level, int) {
    return rim.side_at(position_of(level),
                       {blended_toward(level, 190, light), blended_toward(level, 135, light),
                        blended_toward(level, 190, dark), blended_toward(level, 135, dark)},
                       level);
  }));
}

void cast_shadow(Picture& picture, const Shadow& shadow, const Settings& settings) {
  const Size from = size_of(picture);
  const auto margin = static_cast<std::int64_t>(std::floor(2 * shadow.sigma + 0.5));
  const Box box{from.width + 2 * margin, from.height + 2 * margin, -margin, -margin};
  checked_size(box, settings.limits());
  const NodePtr shape =
      picture.layout().has_alpha()
          ? plan::point(picture.node,
                        [](const Pixel& p) { return Pixel{clamp(p.back(), 0, plan::kWhite)}; })
          : solid(from, 1, kWhiteColour);
  const NodePtr soft =
      correlate_both_ways(window(shape, box), Gaussian{0, shadow.sigma}.blur_taps(), {});
  const Colour& colour = settings.background;
  make_colour(picture);
  picture.set_computed(plan::point(soft, [&](const Pixel& p) {
    return Pixel{colour.red, colour.green, colour.blue, p[0] * shadow.opacity};
  }));
  Canvas& page = picture.page;
  page = {(page.width != 0 ? page.width : from.width) + margin + shadow.x,
          (page.height != 0 ? page.height : from.height) + margin + shadow.y,
          page.x + shadow.x - margin, page.y + shadow.y - margin};
  page.width = std::max<std::int64_t>(page.width, 0);
  page.height = std::max<std::int64_t>(page.height, 0);
}

}  // namespace pixwind::ops
