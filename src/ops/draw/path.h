#pragma once

#include <cstdint>
#include <vector>

/// The geometry of drawings. The y axis points down, and angles are degrees, clockwise.
namespace pixwind::ops::draw {

struct Position {
  double x = 0;
  double y = 0;

  Position operator+(Position other) const { return {x + other.x, y + other.y}; }
  Position operator-(Position other) const { return {x - other.x, y - other.y}; }
  Position operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Position&) const = default;
};

double radians(double degrees);

/// An affine map, with ImageMagick's names: x' = sx·x + ry·y + tx, and y' = rx·x + sy·y + ty.
struct Transform {
  double sx = 1;
  double rx = 0;
  double ry = 0;
  double sy = 1;
  double tx = 0;
  double ty = 0;

  static Transform shift(Position by) { return {1, 0, 0, 1, by.x, by.y}; }

  /// Turns the x axis by one angle and the y axis by another.
  static Transform turn(double x_degrees, double y_degrees);

  Position operator()(Position p) const { return linear(p) + Position{tx, ty}; }
  Position linear(Position p) const { return {sx * p.x + ry * p.y, rx * p.x + sy * p.y}; }

  /// The map that applies `inner` first.
  Transform operator*(const Transform& inner) const;

  /// The factor by which lengths grow, on average.
  double expansion() const;
};

/// An outline, made of lines and cubic Bézier curves.
class Path {
 public:
  enum class Verb : std::uint8_t { Move, Line, Curve, Close };

  void move_to(Position to);
  void line_to(Position to);
  void curve_to(Position first_control, Position second_control, Position to);
  void quadratic_to(Position control, Position to);
  void close();

  /// Adds part of the unit circle as `ellipse` maps it, joined by a line to any earlier part. The
  /// angles are radians, at most a full turn apart.
  void add_arc(const Transform& ellipse, double from, double to);

  void add_rectangle(Position corner, Position opposite);
  void append(const Path& other, Position shift);

  /// Where the next segment starts.
  Position current() const { return current_; }
  bool empty() const { return verbs_.empty(); }

  /// Whether any line runs along a row or a column, once it is transformed.
  bool has_upright_line(const Transform& transform) const;

  /// A Curve has three positions, a Close none, and the others one.
  const std::vector<Verb>& verbs() const { return verbs_; }
  const std::vector<Position>& positions() const { return positions_; }

 private:
  std::vector<Verb> verbs_;
  std::vector<Position> positions_;
  Position start_;
  Position current_;
};

}  // namespace pixwind::ops::draw
