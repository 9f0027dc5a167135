#include "ops/draw/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/fail.h"

namespace pixwind::ops::draw {
namespace {

// Finding a point of a Bézier curve takes the square of this in steps.
constexpr std::size_t kMostBezierPoints = 100;

std::vector<Position> take_positions(Tokens& tokens, std::size_t least) {
  std::vector<Position> positions;
  while (positions.size() < least || tokens.has_number()) {
    positions.push_back(tokens.take_position());
  }
  return positions;
}

Path polyline(const std::vector<Position>& corners) {
  Path path;
  for (const Position corner : corners) path.line_to(corner);
  return path;
}

Transform ellipse_map(Position centre, Position radii) {
  return {std::abs(radii.x), 0, 0, std::abs(radii.y), centre.x, centre.y};
}

// `degrees` holds the first angle and the last.
Path ellipse(Position centre, Position radii, Position degrees) {
  Path path;
  if (radii.x == 0 || radii.y == 0) return path;
  double sweep = degrees.y - degrees.x;
  if (sweep < 0) sweep = std::fmod(std::fmod(sweep, 360) + 360, 360);
  const double start = radians(degrees.x);
  path.add_arc(ellipse_map(centre, radii), start,
               start + std::min(sweep, 360.0) * std::numbers::pi / 180);
  if (sweep >= 360) path.close();
  return path;
}

Path round_rectangle(Position a, Position b, Position radii) {
  const Position centre = (a + b) * 0.5;
  const Position half{std::abs(a.x - b.x) / 2, std::abs(a.y - b.y) / 2};
  radii = {std::clamp(radii.x, 0.0, half.x), std::clamp(radii.y, 0.0, half.y)};
  const Position inner = half - radii;
  Path path;
  double angle = 0;
  for (const Position side : {Position{1, 1}, Position{-1, 1}, Position{-1, -1}, Position{1, -1}}) {
    const Position corner = centre + Position{side.x * inner.x, side.y * inner.y};
    path.add_arc(ellipse_map(corner, radii), angle, angle + std::numbers::pi / 2);
    angle += std::numbers::pi / 2;
  }
  path.close();
  return path;
}

// All the points steer one curve. Above the third degree, it is drawn as short lines.
Path bezier(const std::vector<Position>& controls) {
  if (controls.size() > kMostBezierPoints) {
    fail(ErrorCode::Limit, "a bezier has more than {} points", kMostBezierPoints);
  }
  Path path;
  path.move_to(controls[0]);
  if (controls.size() == 3) path.quadratic_to(controls[1], controls[2]);
  if (controls.size() == 4) path.curve_to(controls[1], controls[2], controls[3]);
  if (controls.size() <= 4) return path;
  constexpr int kLines = 256;
  for (int line = 1; line <= kLines; ++line) {
    std::vector<Position> p = controls;
    for (std::size_t left = p.size() - 1; left > 0; --left) {
      for (std::size_t i = 0; i < left; ++i)
        p[i] = p[i] + (p[i + 1] - p[i]) * (1.0 * line / kLines);
    }
    path.line_to(p[0]);
  }
  return path;
}

}  // namespace

std::optional<Path> take_shape(std::string_view keyword, Tokens& tokens) {
  const auto exactly = [&](std::size_t count) {
    std::vector<Position> positions = take_positions(tokens, count);
    if (positions.size() != count) fail_usage("{} takes {} numbers", keyword, 2 * count);
    return positions;
  };
  if (keyword == "path") return parse_path_data(tokens.take_word());
  if (keyword == "line") return polyline(exactly(2));
  if (keyword == "polyline") return polyline(take_positions(tokens, 2));
  if (keyword == "bezier") return bezier(take_positions(tokens, 3));
  if (keyword == "polygon") {
    Path path = polyline(take_positions(tokens, 3));
    path.close();
    return path;
  }
  if (keyword == "rectangle") {
    const std::vector<Position> p = exactly(2);
    Path path;
    path.add_rectangle(p[0], p[1]);
    return path;
  }
  if (keyword == "circle") {
    const std::vector<Position> p = exactly(2);
    const double radius = std::hypot(p[1].x - p[0].x, p[1].y - p[0].y);
    return ellipse(p[0], {radius, radius}, {0, 360});
  }
  if (keyword != "roundrectangle" && keyword != "ellipse" && keyword != "arc") return std::nullopt;
  const std::vector<Position> p = exactly(3);
  if (keyword == "arc") return ellipse((p[0] + p[1]) * 0.5, (p[1] - p[0]) * 0.5, p[2]);
  return keyword == "ellipse" ? ellipse(p[0], p[1], p[2]) : round_rectangle(p[0], p[1], p[2]);
}

}  // namespace pixwind::ops::draw
