// The distortions that control points or a matrix give.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/fail.h"
#include "ops/distort/distortion.h"
#include "ops/distort/least_squares.h"
#include "plan/functions.h"

namespace pixwind::ops {
namespace {

using plan::Position;
using plan::Value;

/// A projective map of (x, y, 1), row by row.
using Homography = std::array<double, 9>;

/// A place (u, v) of the source, and the place (x, y) that it moves to.
struct ControlPoint {
  double u;
  double v;
  double x;
  double y;
};

std::vector<ControlPoint> control_points(std::span<const double> numbers) {
  constexpr std::size_t kMostPoints = 1000;  // Shepard's method takes instructions for each
  DistortionRequest::require(!numbers.empty() && numbers.size() % 4 == 0,
                             "pairs of points, U,V X,Y");
  if (numbers.size() > 4 * kMostPoints)
    fail(ErrorCode::Limit, "there are more than {} pairs of points", kMostPoints);
  std::vector<ControlPoint> points;
  for (; !numbers.empty(); numbers = numbers.subspan(4)) {
    points.push_back({numbers[0], numbers[1], numbers[2], numbers[3]});
  }
  return points;
}

// Scaled so that its last element is 1, where it can be.
Homography inverse_map(const Homography& m) {
  Homography inverse{
      m[4] * m[8] - m[5] * m[7], m[2] * m[7] - m[1] * m[8], m[1] * m[5] - m[2] * m[4],
      m[5] * m[6] - m[3] * m[8], m[0] * m[8] - m[2] * m[6], m[2] * m[3] - m[0] * m[5],
      m[3] * m[7] - m[4] * m[6], m[1] * m[6] - m[0] * m[7], m[0] * m[4] - m[1] * m[3]};
  if (m[0] * inverse[0] + m[1] * inverse[3] + m[2] * inverse[6] == 0) {
    fail_usage("the distortion would flatten the picture to a line");
  }
  const double scale = inverse[8] != 0 ? 1 / inverse[8] : 1;
  for (double& element : inverse) element *= scale;
  return inverse;
}

Box box_of_corners(const Homography& forward, const DistortionRequest& request) {
  std::vector<std::array<double, 2>> corners;
  for (const int right : {0, request.size.width}) {
    for (const int down : {0, request.size.height}) {
      const auto u = static_cast<double>(request.page.x + right);
      const auto v = static_cast<double>(request.page.y + down);
      const auto row = [&](int i) { return forward[i] * u + forward[i + 1] * v + forward[i + 2]; };
      // Rounding must not move a corner that lies on the edge of a pixel past it.
      const auto tidy = [](double place) { return std::round(place * 0x1p30) / 0x1p30; };
      corners.push_back({tidy(row(0) / row(6)), tidy(row(3) / row(6))});
    }
  }
  return box_around(corners);
}

// `ground` is a place in the result that lies on the picture's side of the horizon.
Distortion projection(const Homography& m, const DistortionRequest& request,
                      std::array<double, 2> ground = {}) {
  const auto row = [m](int i, const Position& at) {
    return fma(m[i], at.x, fma(m[i + 1], at.y, m[i + 2]));
  };
  Distortion distortion;
  if (request.fits) distortion.box = box_of_corners(inverse_map(m), request);
  const double steepest = std::max(std::fabs(m[6]), std::fabs(m[7]));
  if (steepest == 0) {
    distortion.source = [=](const Position& at) {
      return Footprint{{row(0, at), row(3, at)}, {m[0], m[1], m[3], m[4]}};
    };
    return distortion;
  }
  distortion.source = [=](const Position& at) {
    const Value scale = 1 / row(6, at);
    const Value u = row(0, at) * scale;
    const Value v = row(3, at) * scale;
    return Footprint{{u, v},
                     {fma(u, -m[6], m[0]) * scale, fma(u, -m[7], m[1]) * scale,
                      fma(v, -m[6], m[3]) * scale, fma(v, -m[7], m[4]) * scale}};
  };
  const double side = m[6] * ground[0] + m[7] * ground[1] + m[8] < 0 ? -1 : 1;
  distortion.inside = [=](const Position& at) { return row(6, at) * (side / steepest); };
  distortion.inside_is_linear = true;
  return distortion;
}

/// The powers of x and of y in each term of a polynomial.
using Powers = std::vector<std::array<int, 2>>;

// The coefficients for u, and those for v.
std::array<std::vector<double>, 2> fit_polynomials(std::span<const ControlPoint> points,
                                                   const Powers& powers) {
  std::array<LeastSquares, 2> systems;
  for (const ControlPoint& point : points) {
    std::vector<double> terms;
    terms.reserve(powers.size());
    for (const auto& [i, j] : powers) terms.push_back(std::pow(point.x, i) * std::pow(point.y, j));
    systems[0].add(terms, point.u);
    systems[1].add(terms, point.v);
  }
  return {systems[0].solve(), systems[1].solve()};
}

Distortion polynomial_map(std::vector<ControlPoint> points, const Powers& powers,
                          const DistortionRequest& request) {
  // Coordinates from −1 to 1 keep high powers within what floats can add up.
  const double unit = std::max(request.size.width, request.size.height) / 2.0;
  const double middle_x = request.centre_x();
  const double middle_y = request.centre_y();
  for (ControlPoint& point : points)
    point = {point.u, point.v, (point.x - middle_x) / unit, (point.y - middle_y) / unit};
  return {[=, fitted = fit_polynomials(points, powers)](const Position& at) {
    const Value x = (at.x - middle_x) / unit;
    const Value y = (at.y - middle_y) / unit;
    const auto term = [&](int i, int j) {
      Value product = 1;
      for (int k = 0; k < i + j; ++k) product = product * (k < i ? x : y);
      return product;
    };
    std::array<std::array<Value, 3>, 2> sums{};  // of u and of v: the value and its two derivatives
    for (std::size_t k = 0; k < 2 * powers.size(); ++k) {
      const auto [i, j] = powers[k / 2];
      const double coefficient = fitted[k % 2][k / 2];
      std::array<Value, 3>& sum = sums[k % 2];
      sum[0] = fma(coefficient, term(i, j), sum[0]);
      if (i > 0) sum[1] = fma(coefficient * i / unit, term(i - 1, j), sum[1]);
      if (j > 0) sum[2] = fma(coefficient * j / unit, term(i, j - 1), sum[2]);
    }
    return Footprint{{sums[0][0], sums[1][0]}, {sums[0][1], sums[0][2], sums[1][1], sums[1][2]}};
  }};
}

Powers bilinear_powers() {
  return {{1, 0}, {0, 1}, {1, 1}, {0, 0}};
}

}  // namespace

// One pair of points shifts, and two also turn and scale.
Distortion affine(const DistortionRequest& request) {
  std::vector<ControlPoint> points = control_points(request.numbers);
  const ControlPoint a = points[0];
  if (points.size() == 1) return projection({1, 0, a.u - a.x, 0, 1, a.v - a.y, 0, 0, 1}, request);
  const ControlPoint b = points[1];
  if (points.size() == 2)
    points.push_back({a.u - (b.v - a.v), a.v + (b.u - a.u), a.x - (b.y - a.y), a.y + (b.x - a.x)});
  const auto [u, v] = fit_polynomials(points, {{1, 0}, {0, 1}, {0, 0}});
  return projection({u[0], u[1], u[2], v[0], v[1], v[2], 0, 0, 1}, request);
}

Distortion rigid_affine(const DistortionRequest& request) {
  LeastSquares system;
  for (const ControlPoint& point : control_points(request.numbers)) {
    system.add({point.u, -point.v, 1, 0}, point.x);
    system.add({point.v, point.u, 0, 1}, point.y);
  }
  const std::vector<double> c = system.solve();
  return projection(inverse_map({c[0], -c[1], c[2], c[1], c[0], c[3], 0, 0, 1}), request);
}

Distortion affine_projection(const DistortionRequest& request) {
  const std::span<const double> n = request.numbers;
  DistortionRequest::require(n.size() == 6, "SX,RX,RY,SY,TX,TY");
  return projection(inverse_map({n[0], n[2], n[4], n[1], n[3], n[5], 0, 0, 1}), request);
}

Distortion scale_rotate_translate(const DistortionRequest& request) {
  std::span<const double> n = request.numbers;
  DistortionRequest::require(!n.empty() && n.size() <= 7,
                             "[X,Y] [SCALE[,SCALE_Y]] ANGLE [NEW_X,NEW_Y]");
  const std::array from =
      n.size() < 3 ? std::array{request.centre_x(), request.centre_y()} : std::array{n[0], n[1]};
  const std::array to = n.size() < 6 ? from : std::array{n[n.size() - 2], n.back()};
  if (n.size() >= 3) n = n.subspan(2, n.size() - (n.size() < 6 ? 2 : 4));
  const double scale_x = n.size() > 1 ? n[0] : 1;
  const double scale_y = n.size() > 1 ? n[n.size() - 2] : 1;
  DistortionRequest::require(std::fabs(scale_x) > 1e-12 && std::fabs(scale_y) > 1e-12,
                             "a scale that is not 0");
  const double cos = std::cos(n.back() * std::numbers::pi / 180);
  const double sin = std::sin(n.back() * std::numbers::pi / 180);
  Homography m{cos / scale_x, sin / scale_x, 0, -sin / scale_y, cos / scale_y, 0, 0, 0, 1};
  m[2] = from[0] - to[0] * m[0] - to[1] * m[1];
  m[5] = from[1] - to[0] * m[3] - to[1] * m[4];
  return projection(m, request);
}

Distortion perspective(const DistortionRequest& request) {
  const std::vector<ControlPoint> points = control_points(request.numbers);
  if (points.size() < 4) return affine(request);
  LeastSquares system;
  for (const auto& [u, v, x, y] : points) {
    system.add({x, y, 1, 0, 0, 0, -x * u, -y * u}, u);
    system.add({0, 0, 0, x, y, 1, -x * v, -y * v}, v);
  }
  Homography m{};
  std::ranges::copy(system.solve(), m.begin());
  m[8] = 1;
  return projection(m, request, {points[0].x, points[0].y});
}

Distortion perspective_projection(const DistortionRequest& request) {
  const std::span<const double> n = request.numbers;
  DistortionRequest::require(n.size() == 8, "SX,RY,TX,RX,SY,TY,PX,PY");
  return projection(inverse_map({n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], 1}), request,
                    {n[2], n[5]});
}

// The result is bilinear in the source, so the way back solves a quadratic equation.
Distortion bilinear_forward(const DistortionRequest& request) {
  std::vector<ControlPoint> points = control_points(request.numbers);
  if (points.size() < 4) return affine(request);
  for (ControlPoint& point : points) point = {point.x, point.y, point.u, point.v};
  const auto fitted = fit_polynomials(points, bilinear_powers());
  const auto solve = [p = fitted[0], q = fitted[1]](const Position& at) {
    const Value x = at.x - p[3];
    const Value y = at.y - q[3];
    const double a = p[2] * q[1] - p[1] * q[2];
    const Value b = fma(x, q[2], fma(y, -p[2], p[0] * q[1] - p[1] * q[0]));
    const Value c = fma(x, q[0], y * -p[0]);
    const Value discriminant = fma(c, -4 * a, b * b);
    // Each form of the root is used where it does not cancel.
    const Value root = sqrt(max(discriminant, 0));
    const Value v = std::fabs(a) < 1e-12 ? (0 - c) / b
                                         : if_less(0, b, c * -2 / (b + root), (root - b) / (2 * a));
    return std::pair(Position{fma(v, -p[1], x) / fma(v, p[2], p[0]), v}, discriminant);
  };
  return {.source = [=](const Position& at) { return Footprint{solve(at).first}; },
          .inside = [=](const Position& at) { return if_less(solve(at).second, 0, -1e6, 1e6); }};
}

Distortion bilinear_reverse(const DistortionRequest& request) {
  const std::vector<ControlPoint> points = control_points(request.numbers);
  return points.size() < 4 ? affine(request) : polynomial_map(points, bilinear_powers(), request);
}

Distortion polynomial_fit(const DistortionRequest& request) {
  const double order = request.numbers.empty() ? 0 : request.numbers[0];
  DistortionRequest::require(
      order == 1.5 || (order >= 1 && order <= 5 && order == std::floor(order)),
      "an order of 1, 1.5, 2, 3, 4 or 5, and then pairs of points");
  Powers powers;
  for (int i = 0; i <= order; ++i) {
    for (int j = 0; i + j <= order; ++j) powers.push_back({i, j});
  }
  if (order == 1.5) powers = bilinear_powers();
  const std::vector<ControlPoint> points = control_points(request.numbers.subspan(1));
  if (points.size() < powers.size())
    fail_usage("the order {} needs {} pairs of points", order, powers.size());
  return polynomial_map(points, powers, request);
}

// Each place moves by the mean of the points' moves, weighted by an inverse power of their
// distance.
Distortion shepards(const DistortionRequest& request) {
  const double power = request.defines.number("shepards:power", 1e-6, 100).value_or(2);
  return {[power, points = control_points(request.numbers)](const Position& at) {
    // Weights are taken relative to the nearest point's, so that high powers do not vanish.
    const auto squared_distance = [&](const ControlPoint& point) {
      return max(fma(at.x - point.x, at.x - point.x, (at.y - point.y) * (at.y - point.y)), 1);
    };
    Value nearest = 1e30;
    for (const ControlPoint& point : points) nearest = min(nearest, squared_distance(point));
    Position moved;
    Value total = 0;
    for (const ControlPoint& point : points) {
      const Value weight = pow(nearest / squared_distance(point), power / 2);
      moved = {fma(weight, point.u - point.x, moved.x), fma(weight, point.v - point.y, moved.y)};
      total = total + weight;
    }
    return Footprint{{at.x + moved.x / total, at.y + moved.y / total}};
  }};
}

}  // namespace pixwind::ops
