#include "ops/draw/path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pixwind::ops::draw {

double radians(double degrees) {
  return std::fmod(degrees, 360) * std::numbers::pi / 180;
}

Transform Transform::turn(double x_degrees, double y_degrees) {
  const double x = radians(x_degrees);
  const double y = radians(y_degrees);
  return {std::cos(x), std::sin(x), -std::sin(y), std::cos(y)};
}

Transform Transform::operator*(const Transform& inner) const {
  const Position across = linear({inner.sx, inner.rx});
  const Position down = linear({inner.ry, inner.sy});
  const Position origin = (*this)({inner.tx, inner.ty});
  return {across.x, across.y, down.x, down.y, origin.x, origin.y};
}

double Transform::expansion() const {
  return std::sqrt(std::abs(sx * sy - rx * ry));
}

void Path::move_to(Position to) {
  verbs_.push_back(Verb::Move);
  positions_.push_back(to);
  start_ = current_ = to;
}

void Path::line_to(Position to) {
  if (empty()) return move_to(to);
  verbs_.push_back(Verb::Line);
  positions_.push_back(to);
  current_ = to;
}

void Path::curve_to(Position first_control, Position second_control, Position to) {
  if (empty()) move_to(current_);
  verbs_.push_back(Verb::Curve);
  positions_.insert(positions_.end(), {first_control, second_control, to});
  current_ = to;
}

void Path::quadratic_to(Position control, Position to) {
  curve_to(current_ + (control - current_) * (2.0 / 3), to + (control - to) * (2.0 / 3), to);
}

void Path::close() {
  if (empty()) return;
  verbs_.push_back(Verb::Close);
  current_ = start_;
}

void Path::add_arc(const Transform& ellipse, double from, double to) {
  // A curve for each eighth of a turn strays from the circle by 4 millionths of its radius.
  int pieces = 1;
  while (pieces < 8 && pieces * std::numbers::pi / 4 < std::abs(to - from)) ++pieces;
  const double step = (to - from) / pieces;
  const double handle = 4.0 / 3 * std::tan(step / 4);
  const auto on_tangent = [&](double angle, double along) {
    const double x = std::cos(angle);
    const double y = std::sin(angle);
    return ellipse({x - along * y, y + along * x});
  };
  const Position gap = on_tangent(from, 0) - current_;
  if (empty() || std::hypot(gap.x, gap.y) > 1e-6) line_to(on_tangent(from, 0));
  for (int i = 0; i < pieces; ++i) {
    const double end = from + (i + 1) * step;
    curve_to(on_tangent(end - step, handle), on_tangent(end, -handle), on_tangent(end, 0));
  }
}

void Path::add_rectangle(Position corner, Position opposite) {
  move_to(corner);
  line_to({opposite.x, corner.y});
  line_to(opposite);
  line_to({corner.x, opposite.y});
  close();
}

void Path::append(const Path& other, Position shift) {
  verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
  for (const Position position : other.positions_) positions_.push_back(position + shift);
  start_ = other.start_ + shift;
  current_ = other.current_ + shift;
}

bool Path::has_upright_line(const Transform& transform) const {
  std::size_t next = 0;
  for (const Verb verb : verbs_) {
    if (verb == Verb::Line) {
      const Position run = transform.linear(positions_[next] - positions_[next - 1]);
      if (std::min(std::abs(run.x), std::abs(run.y)) < 1e-6) return true;
    }
    next += verb == Verb::Curve ? 3 : verb == Verb::Close ? 0 : 1;
  }
  return false;
}

}  // namespace pixwind::ops::draw
