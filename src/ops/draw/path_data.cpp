// SVG's language of paths.

#include <cmath>
#include <numbers>

#include "base/fail.h"
#include "base/text.h"
#include "ops/draw/tokens.h"

namespace pixwind::ops::draw {
namespace {

// Finds the ellipse through two ends, as the SVG specification's notes on arcs do.
void add_arc_between(Path& path, Position radii, double degrees, bool is_large, bool is_clockwise,
                     Position to) {
  const Position from = path.current();
  if (radii.x == 0 || radii.y == 0 || from == to) return path.line_to(to);
  radii = {std::abs(radii.x), std::abs(radii.y)};
  // In the ellipse's own frame, where it is the unit circle, the ends are at `half` and -`half`.
  Position half = Transform::turn(-degrees, -degrees).linear((from - to) * 0.5);
  half = {half.x / radii.x, half.y / radii.y};
  const double length = std::hypot(half.x, half.y);
  if (length > 1) {
    radii = radii * length;
    half = half * (1 / length);
  }
  const double lift = length < 1 ? std::sqrt(1 - length * length) / length : 0;
  const Position centre = Position{half.y, -half.x} * (is_large == is_clockwise ? -lift : lift);
  const double start = std::atan2(half.y - centre.y, half.x - centre.x);
  double sweep = std::atan2(-half.y - centre.y, -half.x - centre.x) - start;
  if (is_clockwise != (sweep > 0)) sweep += (is_clockwise ? 2 : -2) * std::numbers::pi;
  path.add_arc(Transform::shift((from + to) * 0.5) * Transform::turn(degrees, degrees) *
                   Transform{radii.x, 0, 0, radii.y} * Transform::shift(centre),
               start, start + sweep);
}

// An arc's flags are single digits, which need nothing between them.
bool take_flag(Tokens& tokens) {
  const char digit = tokens.take_character();
  if (digit != '0' && digit != '1') fail_usage("the flags of an arc must be 0 or 1");
  return digit == '1';
}

}  // namespace

Path parse_path_data(std::string_view text) {
  Tokens tokens(text);
  Path path;
  Position control;  // the last one of the curve before
  char command = 0;
  for (char before = 0; !tokens.at_end();) {
    if (!tokens.has_number()) {
      command = tokens.take_character();
    } else if (before == 'm') {
      command = command == 'm' ? 'l' : 'L';
    } else if (before == 'z' || before == 0) {
      fail_usage("a path has a number where a letter should be");
    }
    const Position current = path.current();
    const bool is_relative = command >= 'a';
    const Position origin = is_relative ? current : Position{};
    const auto next = [&] { return origin + tokens.take_position(); };
    const auto mirrored = [&](std::string_view kinds) {
      return kinds.find(before) != std::string_view::npos ? current * 2 - control : current;
    };
    const char kind = to_lower({&command, 1})[0];
    switch (kind) {
      case 'm': path.move_to(next()); break;
      case 'l': path.line_to(next()); break;
      case 'h': path.line_to({origin.x + tokens.take_number(), current.y}); break;
      case 'v': path.line_to({current.x, origin.y + tokens.take_number()}); break;
      case 'z': path.close(); break;
      case 'c':
      case 's': {
        const Position first = kind == 'c' ? next() : mirrored("cs");
        control = next();
        path.curve_to(first, control, next());
        break;
      }
      case 'q':
      case 't':
        control = kind == 'q' ? next() : mirrored("qt");
        path.quadratic_to(control, next());
        break;
      case 'a': {
        const Position radii = tokens.take_position();
        const double degrees = tokens.take_number();
        const bool is_large = take_flag(tokens);
        const bool is_clockwise = take_flag(tokens);
        add_arc_between(path, radii, degrees, is_large, is_clockwise, next());
        break;
      }
      default: fail_usage("a path has the unknown command {}", quoted_text({&command, 1}));
    }
    before = kind;
  }
  return path;
}

}  // namespace pixwind::ops::draw
