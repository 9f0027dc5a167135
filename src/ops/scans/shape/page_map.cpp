#include "ops/scans/shape/page_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/scans/grid.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

/// An affine map, in the numbers of pixels: where the first one comes from, and a step each way.
struct Steps {
  explicit Steps(const SpotMap& source) {
    const Spot origin = source({0.5, 0.5});
    const Spot right = source({1.5, 0.5});
    const Spot below = source({0.5, 1.5});
    first = {origin.x - 0.5, origin.y - 0.5};
    across = {right.x - origin.x, right.y - origin.y};
    down = {below.x - origin.x, below.y - origin.y};
  }

  Spot first;
  Spot across;
  Spot down;
};

plan::NodePtr copied(const plan::NodePtr& picture, const PageMap& map) {
  const Steps steps(map.source);
  const auto indices = [](double first, double step, int count) {
    std::vector<int> all(count);
    for (int i = 0; i < count; ++i) all[i] = static_cast<int>(std::lround(first + i * step));
    return all;
  };
  if (steps.across.x != 0) {
    return plan::remap(picture, {indices(steps.first.x, steps.across.x, map.size.width),
                                 indices(steps.first.y, steps.down.y, map.size.height)});
  }
  return plan::remap(picture, {.columns = indices(steps.first.y, steps.across.y, map.size.width),
                               .rows = indices(steps.first.x, steps.down.x, map.size.height),
                               .transposed = true});
}

plan::NodePtr warped_affinely(const plan::NodePtr& picture, const PageMap& map,
                              const std::array<float, 4>& fill) {
  const Steps steps(map.source);
  const std::array exact{steps.across.x, steps.down.x, steps.first.x,
                         steps.across.y, steps.down.y, steps.first.y};
  plan::Warp warp;
  std::ranges::copy(exact, warp.map.begin());
  return plan::warp(plan::with_warp_margin(picture, fill), warp, map.size.width, map.size.height);
}

// The map is worked out at the corners of small cells, and interpolated within them.
plan::NodePtr gathered_by_mesh(const plan::NodePtr& picture, const PageMap& map,
                               const std::array<float, 4>& fill) {
  constexpr int kCellSide = 16;
  const Layout corners{map.size.width / kCellSide + 2, map.size.height / kCellSide + 2, 2,
                       SampleType::F32};
  const Band mesh = Band::allocate(corners, {0, corners.height});
  for (int y = 0; y < corners.height; ++y) {
    auto* position = reinterpret_cast<float*>(mesh.view.row(y));
    for (int x = 0; x < corners.width; ++x) {
      const Spot from = map.source({x * kCellSide + 0.5, y * kCellSide + 0.5});
      // A picture's floats run from 0 to 1, and are read as levels.
      for (const double place : {from.x, from.y})
        *position++ = static_cast<float>((place - 0.5 + plan::Warp::kMargin) / plan::kWhite);
    }
  }
  return plan::gather(plan::with_warp_margin(picture, fill), plan::cubic_gather(),
                      spread_over(plan::input(mesh), kCellSide, {map.size.width, map.size.height}));
}

// The first place and the length of a side that holds `least` to `most`, and is `side` or longer.
std::pair<double, int> side_holding(double least, double most, int side) {
  const double first = std::floor(least);
  const double last = std::ceil(most);
  if (last - first >= side) return {first, static_cast<int>(last - first)};
  return {std::clamp(0.0, last - side, first), side};
}

}  // namespace

PageMap PageMap::then(const PageMap& next) const {
  return {std::max(kind, next.kind), next.size,
          [first = source, second = next.source](Spot spot) { return first(second(spot)); }};
}

PageMap crop_map(const Rect& part) {
  return {PageMap::Kind::Copy, {part.x.size(), part.y.size()}, [part](Spot spot) {
            return Spot{spot.x + part.x.begin, spot.y + part.y.begin};
          }};
}

PageMap quarter_turn_map(Size from, int clockwise_degrees) {
  const Size size = clockwise_degrees == 180 ? from : Size{from.height, from.width};
  return {PageMap::Kind::Copy, size, [=](Spot spot) {
            if (clockwise_degrees == 90) return Spot{spot.y, from.height - spot.x};
            if (clockwise_degrees == 180) return Spot{from.width - spot.x, from.height - spot.y};
            return Spot{from.width - spot.y, spot.x};
          }};
}

PageMap enlarging_map(Size from, int factor) {
  return {PageMap::Kind::Smooth, {from.width * factor, from.height * factor}, [factor](Spot spot) {
            return Spot{spot.x / factor, spot.y / factor};
          }};
}

SpotMap turning(Size page, double degrees) {
  const double cos = std::cos(degrees * std::numbers::pi / 180);
  const double sin = std::sin(degrees * std::numbers::pi / 180);
  const Spot centre{page.width / 2.0, page.height / 2.0};
  return [=](Spot spot) {
    const double x = spot.x - centre.x;
    const double y = spot.y - centre.y;
    return Spot{centre.x + x * cos - y * sin, centre.y + x * sin + y * cos};
  };
}

PageMap map_keeping(std::span<const Rect> content, Size page, PageMap::Kind kind,
                    const SpotMap& forward, const SpotMap& back) {
  Spot least{page.width / 2.0, page.height / 2.0};
  Spot most = least;
  for (const Rect& box : content) {
    for (const int x : {box.x.begin, box.x.end}) {
      for (const int y : {box.y.begin, box.y.end}) {
        const Spot spot = forward({1.0 * x, 1.0 * y});
        least = {std::min(least.x, spot.x), std::min(least.y, spot.y)};
        most = {std::max(most.x, spot.x), std::max(most.y, spot.y)};
      }
    }
  }
  Spot corner;
  Size size;
  std::tie(corner.x, size.width) = side_holding(least.x, most.x, page.width);
  std::tie(corner.y, size.height) = side_holding(least.y, most.y, page.height);
  return {kind, size, [=](Spot spot) { return back({spot.x + corner.x, spot.y + corner.y}); }};
}

plan::NodePtr mapped(const plan::NodePtr& picture, const PageMap& map,
                     const std::array<float, 4>& fill) {
  if (map.kind == PageMap::Kind::Copy) return copied(picture, map);
  const auto resampled = map.kind == PageMap::Kind::Turn ? warped_affinely : gathered_by_mesh;
  return plan::levels_as(resampled(picture, map, fill), picture->layout.type);
}

}  // namespace pixwind::ops
