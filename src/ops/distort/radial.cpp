// The distortions about a centre.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/distort/distortion.h"
#include "plan/functions.h"

namespace pixwind::ops {
namespace {

using plan::Position;
using plan::Value;

constexpr double kTurn = 2 * std::numbers::pi;

double number_or(std::span<const double> numbers, std::size_t place, double fallback) {
  return place < numbers.size() ? numbers[place] : fallback;
}

// From −½ to ½.
Value nearest_phase(Value turns) {
  return turns - floor(turns + 0.5);
}

/// The part of a ring that Polar and DePolar map to and from a rectangle. Angles are in turns.
struct Sector {
  explicit Sector(const DistortionRequest& request) {
    const std::span<const double> n = request.numbers;
    DistortionRequest::require(n.size() != 3 && n.size() <= 6, "OUTER[,INNER [X,Y [FROM,TO]]]");
    x = number_or(n, 2, request.centre_x());
    y = number_or(n, 3, request.centre_y());
    from = number_or(n, 4, -180) / 360;
    sweep = n.size() < 6 || n[5] == n[4] ? 1 : n[5] / 360 - from;
    inner = number_or(n, 1, 0);

    // A radius of 0 reaches the nearest edge, and one of −1 the farthest corner.
    const double left = x - static_cast<double>(request.page.x);
    const double top = y - static_cast<double>(request.page.y);
    const std::array across{std::fabs(left), std::fabs(left - request.size.width)};
    const std::array down{std::fabs(top), std::fabs(top - request.size.height)};
    outer = number_or(n, 0, 0);
    if (outer == 0) outer = std::min(std::ranges::min(across), std::ranges::min(down));
    if (outer == -1) outer = std::hypot(std::ranges::max(across), std::ranges::max(down));
    DistortionRequest::require(inner >= 0 && outer > inner, "an outer radius beyond the inner one");
  }

  double x;
  double y;
  double from;
  double sweep;
  double inner;
  double outer;
};

Distortion barrel_map(const DistortionRequest& request, bool divides) {
  const std::span<const double> n = request.numbers;
  DistortionRequest::require(n.size() >= 3 && n.size() <= 10 && n.size() != 7 && n.size() != 9,
                             "A B C [D [X,Y]], or A B C D for each axis and then [X,Y]");
  const bool has_centre = n.size() == 5 || n.size() == 6 || n.size() == 10;
  const double x = has_centre ? n[n.size() - 2] : request.centre_x();
  const double y = has_centre ? n.back() : request.centre_y();
  const std::array across{n[0], n[1], n[2], n.size() % 2 == 0 ? n[3] : 1 - n[0] - n[1] - n[2]};
  const std::array down = n.size() < 8 ? across : std::array{n[4], n[5], n[6], n[7]};
  const double unit = std::min(request.size.width, request.size.height) / 2.0;

  return {[=](const Position& at) {
    const Value dx = at.x - x;
    const Value dy = at.y - y;
    const Value r = max(plan::hypot(dx, dy) / unit, 1e-10);
    // The factor that scales an offset, and its derivative by the distance, over the distance.
    const auto factor = [&](const std::array<double, 4>& c) {
      const Value f = plan::polynomial(c, r);
      const Value slope =
          plan::polynomial(std::array{3 * c[0], 2 * c[1], c[2]}, r) / (r * (unit * unit));
      return divides ? std::pair(1 / f, (0 - slope) / (f * f)) : std::pair(f, slope);
    };
    const auto [fx, gx] = factor(across);
    const auto [fy, gy] = factor(down);
    return Footprint{{fma(dx, fx, x), fma(dy, fy, y)},
                     {fma(gx * dx, dx, fx), gx * dx * dy, gy * dy * dx, fma(gy * dy, dy, fy)}};
  }};
}

}  // namespace

Distortion arc(const DistortionRequest& request) {
  const std::span<const double> n = request.numbers;
  const auto [width, height] = request.size;
  const double sweep = number_or(n, 0, 90) / 360;
  DistortionRequest::require(
      n.size() <= 4 && sweep > 0 && number_or(n, 2, 1) > 0,
      "ANGLE [TURN [TOP_RADIUS [BOTTOM_RADIUS]]], with a positive angle and radius");
  const double middle = std::remainder(number_or(n, 1, 0) / 360 - 0.25, 1);

  // By default the middle row keeps its length, and the picture its height.
  const double natural = width / (sweep * kTurn) + (height - 1) / 2.0;
  const double outer = number_or(n, 2, natural);
  const double thickness = n.size() == 4 ? outer - n[3] : (height - 1) * outer / natural;
  DistortionRequest::require(thickness != 0, "an arc that has a thickness");

  std::vector<std::array<double, 2>> extremes;
  const auto include = [&](double turns, double radius) {
    extremes.push_back({radius * std::cos(turns * kTurn), radius * std::sin(turns * kTurn)});
  };
  for (const double end : {middle - sweep / 2, middle + sweep / 2}) {
    include(end, outer);
    include(end, outer - thickness);
  }
  for (int quarter = 0; quarter < 4; ++quarter) {
    const double turns = (std::ceil((middle - sweep / 2) * 4) + quarter) / 4;
    if (turns < middle + sweep / 2) include(turns, outer);
  }

  const double columns_per_turn = width / sweep;
  const double rows_per_pixel = height / thickness;
  const double centre = request.centre_x();
  const auto top = static_cast<double>(request.page.y);
  const auto source = [=](const Position& at) {
    const Value turns = nearest_phase(plan::atan2(at.y, at.x) * (1 / kTurn) - middle);
    const Value radius = plan::hypot(at.x, at.y);
    return Footprint{
        {fma(turns, columns_per_turn, centre), fma(outer - radius, rows_per_pixel, top)},
        {columns_per_turn / kTurn / max(radius, 1e-3), 0, 0, rows_per_pixel}};
  };
  return {source, box_around(extremes)};
}

Distortion polar(const DistortionRequest& request) {
  Sector s(request);
  Distortion distortion;
  if (request.fits) {
    if (request.numbers.size() < 2) s.x = s.y = 0;
    distortion.box = box_around(std::array{std::array{s.x - s.outer, s.y - s.outer},
                                           std::array{s.x + s.outer, s.y + s.outer}});
  }
  const double columns_per_turn = request.size.width / s.sweep;
  const double rows_per_pixel = request.size.height / (s.outer - s.inner);
  distortion.source = [=, centre = request.centre_x(),
                       top = static_cast<double>(request.page.y)](const Position& at) {
    const Value turns =
        nearest_phase(plan::atan2(at.x - s.x, at.y - s.y) * (1 / kTurn) - (s.from + s.sweep / 2));
    const Value radius = plan::hypot(at.x - s.x, at.y - s.y);
    // ImageMagick's footprint is narrower than the true one by a factor of 2π.
    return Footprint{
        {fma(turns, columns_per_turn, centre), fma(radius - s.inner, rows_per_pixel, top)},
        {columns_per_turn / (kTurn * kTurn) / max(radius, 1e-3), 0, 0, rows_per_pixel}};
  };
  return distortion;
}

Distortion depolar(const DistortionRequest& request) {
  const Sector s(request);
  double width = request.size.width;
  double height = request.size.height;
  Distortion distortion;
  if (request.fits) {
    width = std::clamp(std::ceil((s.outer - s.inner) * s.sweep * kTurn / 2), 0.0, 1e15);
    height = std::min(std::ceil(s.outer - s.inner), 1e15);
    distortion.box = Box{static_cast<std::int64_t>(width), static_cast<std::int64_t>(height)};
  }
  distortion.source = [=](const Position& at) {
    const Value turns = fma(at.x, s.sweep / width, s.from);
    const Value radius = fma(at.y, (s.outer - s.inner) / height, s.inner);
    return Footprint{{fma(radius, sin_turns(turns), s.x), fma(radius, cos_turns(turns), s.y)}};
  };
  return distortion;
}

Distortion barrel(const DistortionRequest& request) {
  return barrel_map(request, false);
}

Distortion barrel_inverse(const DistortionRequest& request) {
  return barrel_map(request, true);
}

}  // namespace pixwind::ops
