#include "ops/distort/sampling.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "ops/distort/least_squares.h"
#include "ops/filter/weighted_sum.h"
#include "ops/geometry/resize_filter.h"
#include "plan/functions.h"

namespace pixwind::ops {
namespace {

using plan::Gather;
using plan::NodePtr;
using plan::Pixel;
using plan::Position;
using plan::Value;

constexpr Interpolation kInterpolations[] = {
    {"Average", [](Value u) { return floor(u) + 0.5; }},
    {"Average4", [](Value u) { return floor(u) + 0.5; }},
    {"Bilinear"},
    {"Blend", [](Value u) { return floor(fma(u, 2, 0.5)) * 0.5; }},
    {"Catrom", nullptr, {{0, 0.5}}},
    {"Bicubic", nullptr, {{0, 0.5}}},
    {"Integer", [](Value u) { return floor(u); }},
    {"Nearest", [](Value u) { return floor(u + 0.5); }},
    {"NearestNeighbor", [](Value u) { return floor(u + 0.5); }},
    {"Spline", nullptr, {{1, 0}}},
};

// Toward a horizon the shrinking has no end, and nor would the time. Past this factor a footprint
// that varies stops growing.
constexpr double kMostVaryingShrink = 64;

/// One axis of a picture with its virtual pixels. A Gather repeats the last pixel, which serves for
/// a colour too once that is the last. Tiles and mirrors are folded back onto the picture, and a
/// margin holds what the taps need around it.
struct BorderedAxis {
  BorderedAxis(int length, Beyond rule, int reach)
      : size(length),
        beyond(rule),
        margin(rule == Beyond::Nearest ? 0
               : rule == Beyond::Fill  ? 1
                                       : reach) {}

  Span padded() const { return {-margin, size + margin}; }

  /// Where a coordinate lies in the padded picture.
  Value place(Value u) const {
    if (beyond == Beyond::Tile) u = phase(u, size);
    if (beyond == Beyond::Mirror)
      u = min(phase(u, 2.0 * size), 2.0 * size - 1 - phase(u, 2.0 * size));
    return u + margin;
  }

  /// −1 where the picture shows mirrored, and else 1.
  Value direction(Value u) const {
    return beyond == Beyond::Mirror ? if_less(phase(u, 2.0 * size), size - 0.5, 1, -1) : 1;
  }

  /// 1 where all within `reach` of a coordinate is one repeated pixel, and else 0.
  Value is_past_end(Value u, Value reach) const {
    if (beyond == Beyond::Tile || beyond == Beyond::Mirror) return 0;
    return if_less((size - 1) / 2.0 + margin + reach, abs(u - (size - 1) / 2.0), 1, 0);
  }

  static Value phase(Value u, double period) { return fma(floor((u + 0.5) / period), -period, u); }

  int size;
  Beyond beyond;
  int margin;
};

struct BorderedPlane {
  BorderedPlane(const Layout& picture, const Border& rule, int reach)
      : across(picture.width, rule.x, reach),
        down(picture.height, rule.y, reach),
        border(premultiplied_border(rule, picture)) {}

  NodePtr padded(const NodePtr& premultiplied) const {
    return with_clamped_border(premultiplied, {across.padded(), down.padded()}, border).node;
  }

  Pixel place(const Position& at) const { return {across.place(at.x), down.place(at.y)}; }

  BorderedAxis across;
  BorderedAxis down;
  Border border;
};

NodePtr weighted_by_alpha(const NodePtr& picture, const Transform& sum) {
  return WeightedSum{sum, ChannelMask().select(picture->layout)}.apply(picture);
}

/// A footprint as a Gather takes it, and half the width of its bounding box.
struct Ellipse {
  Value half_width;
  Value half_height;
  Value shift;
  Value reach_across;
};

// The circle of radius `support` around a result's pixel, as the source sees it. Its axes are the
// singular values of the Jacobian J, which are kept from 1 to `most` so that enlarging
// interpolates.
Ellipse ellipse_of(const Jacobian& j, double support, double most) {
  // J·Jᵀ is mean · I + (half_gap, cross; cross, −half_gap), with the eigenvalues mean ± spread.
  const Value uu = fma(j.du_dx, j.du_dx, j.du_dy * j.du_dy);
  const Value vv = fma(j.dv_dx, j.dv_dx, j.dv_dy * j.dv_dy);
  const Value cross = fma(j.du_dx, j.dv_dx, j.du_dy * j.dv_dy);
  const Value half_gap = (uu - vv) * 0.5;
  const Value spread = plan::hypot(half_gap, cross);
  const Value larger = fma(uu + vv, 0.5, spread);
  const Value determinant = j.du_dx * j.dv_dy - j.du_dy * j.dv_dx;
  const Value major = clamp(larger, 1, most * most);
  const Value minor = clamp(determinant * determinant / larger, 1, major);

  // The same matrix with those eigenvalues in place of its own.
  const Value gain = (major - minor) * 0.5 / max(spread, 1e-20);
  const Value mean = (major + minor) * 0.5;
  const Value tall = max(mean - gain * half_gap, minor);
  // Rounding must not give a mere rotation one more row and column, which no tap would count in.
  const double radius = support * (1 - 0x1p-20);
  return {sqrt(major * minor / tall) * radius, sqrt(tall) * radius, gain * cross / tall,
          sqrt(fma(gain, half_gap, mean)) * support};
}

// Past an edge all columns or all rows are alike, so a few of them give the same average.
Ellipse narrowed_outside(Ellipse e, const Position& at, const BorderedPlane& plane,
                         double support) {
  const double few = 3 * support;
  const Value beside = plane.across.is_past_end(at.x, e.reach_across);
  const Value above = plane.down.is_past_end(at.y, e.half_height);
  const auto is_colour = [](const BorderedAxis& axis) {
    return axis.beyond == Beyond::Fill ? 1 : 0;
  };
  const Value flat =
      beside * above + beside * is_colour(plane.across) + above * is_colour(plane.down);
  const Value narrows = beside * if_less(few, e.half_width, 1, 0);
  const Value lowers = above * if_less(few, e.half_height, 1, 0);
  e.half_width = if_less(0, narrows, few, if_less(0, lowers, e.reach_across, e.half_width));
  e.half_height = if_less(0, lowers, few, e.half_height);
  return {if_less(0, flat, support, e.half_width), if_less(0, flat, support, e.half_height),
          if_less(0, flat + narrows + lowers, 0, e.shift)};
}

// The same weights as cubic pieces, if those come close enough; a filter with a corner has none.
Gather in_pieces(const Gather& exact) {
  // Of the central weight. It moves a result by less than half a level, even between black and
  // white.
  constexpr float kTolerance = 0.0015F;
  Gather::Pieces pieces{};
  for (int k = 0; k < Gather::kPieces; ++k) {
    LeastSquares system;
    for (int i = 0; i < Gather::kPieceLength; ++i) {
      const double t = i;
      system.add({t * t * t, t * t, t, 1}, exact.weights[k * Gather::kPieceLength + i]);
    }
    const std::vector<double> cubic = system.solve();
    for (int power = 0; power < 4; ++power) pieces[power][k] = static_cast<float>(cubic[power]);
  }
  Gather fitted = exact;
  fitted.set_pieces(pieces);
  const auto is_close = [&](float a, float b) {
    return std::fabs(a - b) <= kTolerance * exact.weights[0];
  };
  return std::ranges::equal(fitted.weights, exact.weights, is_close) ? fitted : exact;
}

Gather elliptical_gather(const ResizeFilter& filter) {
  Gather gather{Gather::Kernel::Elliptical};
  for (int i = 0; i < Gather::kFalloffSize; ++i) {
    const double distance = filter.reach() * std::sqrt(1.0 * i / Gather::kFalloffSize);
    gather.weights.push_back(static_cast<float>(filter.weight(distance)));
  }
  return in_pieces(gather);
}

// Where the filter's negative lobes leave no alpha to divide by, ImageMagick interpolates.
Pixel first_with_alpha(std::span<const Pixel> both) {
  Pixel result;
  for (std::size_t c = 0; c < both[0].size(); ++c) {
    result.push_back(if_less(0, both[0].back(), both[0][c], both[1][c]));
  }
  return result;
}

}  // namespace

std::span<const Interpolation> interpolations() {
  return kInterpolations;
}

NodePtr shifted(const NodePtr& picture, int dx, int dy, Size size, const Border& border) {
  const Bordered bordered =
      with_clamped_border(picture, {{dx, dx + size.width}, {dy, dy + size.height}}, border);
  const Layout& layout = bordered.node->layout;
  dx += bordered.left;
  dy += bordered.top;
  if (dx == 0 && dy == 0 && size == Size{layout.width, layout.height}) return bordered.node;
  const auto indices = [](int first, int count, int length) {
    std::vector<int> nearest(count);
    for (int i = 0; i < count; ++i) nearest[i] = std::clamp(first + i, 0, length - 1);
    return nearest;
  };
  return plan::remap(bordered.node, {indices(dx, size.width, layout.width),
                                     indices(dy, size.height, layout.height)});
}

NodePtr interpolated(const NodePtr& picture, const NodePtr& positions, const Border& border,
                     const Interpolation* method) {
  constexpr int kCubicReach = 3;
  const Interpolation how = method != nullptr ? *method : Interpolation{};
  const BorderedPlane plane(picture->layout, border, kCubicReach);
  const NodePtr places = plan::point(positions, [&](const Pixel& at) {
    return plane.place(how.snap != nullptr ? Position{how.snap(at[0]), how.snap(at[1])}
                                           : Position{at[0], at[1]});
  });
  return weighted_by_alpha(picture, [&](const NodePtr& samples) {
    return plan::gather(plane.padded(samples),
                        how.cubic ? plan::cubic_gather((*how.cubic)[0], (*how.cubic)[1]) : Gather{},
                        places);
  });
}

NodePtr averaged(const NodePtr& picture, Size size,
                 const std::function<Footprint(const Position&)>& footprint, const Border& border,
                 const Settings& settings) {
  const auto generated = [&](const std::function<Pixel(const Footprint&)>& formula) {
    return plan::generate(size.width, size.height,
                          [&](const Position& at) { return formula(footprint(at)); });
  };
  const FilterKind& kind = settings.filter != nullptr ? *settings.filter : filter_kind("Robidoux");
  if (kind.support == 0) {
    const NodePtr centres = generated([](const Footprint& f) {
      return Pixel{f.centre.x, f.centre.y};
    });
    return interpolated(picture, centres, border, settings.interpolation);
  }
  const ResizeFilter filter(kind, settings.defines(), ResizeFilter::Shape::Radial);
  const double support = filter.reach();
  if (support < 0.707)
    fail_usage("a filter must reach 0.707 pixels or more, to find one everywhere");

  // The program is built once first, to learn whether all ellipses are one.
  plan::PointBuilder builder;
  const double any_shrink = Gather::kLargestRadius / support;
  const Ellipse common = ellipse_of(footprint(builder.position()).jacobian, support, any_shrink);
  const std::optional<float> wide = common.reach_across.constant();
  const std::optional<float> tall = common.half_height.constant();
  const double most = wide && tall ? any_shrink : std::min(any_shrink, kMostVaryingShrink);
  const double reach = wide && tall ? std::max(*wide, *tall) : most * support;
  const BorderedPlane plane(picture->layout, border, static_cast<int>(reach) + 2);

  Gather gather = elliptical_gather(filter);
  gather.typical_taps =
      wide && tall ? 4 * *wide * *tall : static_cast<float>(8 * support * support);
  const NodePtr places = generated([&](const Footprint& f) { return plane.place(f.centre); });
  const NodePtr ellipses = generated([&](const Footprint& f) {
    const Ellipse e =
        narrowed_outside(ellipse_of(f.jacobian, support, most), f.centre, plane, support);
    return Pixel{e.half_width, e.half_height,
                 e.shift * plane.across.direction(f.centre.x) * plane.down.direction(f.centre.y)};
  });
  return weighted_by_alpha(picture, [&](const NodePtr& samples) {
    const NodePtr padded = plane.padded(samples);
    NodePtr average = plan::gather(padded, gather, places, ellipses);
    if (!picture->layout.has_alpha()) return average;
    return plan::point({average, plan::gather(padded, {}, places)}, first_with_alpha);
  });
}

}  // namespace pixwind::ops
