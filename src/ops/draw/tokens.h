#pragma once

#include <string>
#include <string_view>

#include "ops/draw/path.h"

namespace pixwind::ops::draw {

/// The text of a drawing or of a path, as words and numbers with blanks or commas between them.
/// Errors are ErrorCode::Usage.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) {}

  bool at_end();

  /// The next character, or 0 at the end.
  char peek();
  char take_character();

  /// What stands in quotes or braces, or else up to the next blank that is not in parentheses.
  std::string take_word();

  void skip_line();

  bool has_number();
  double take_number();
  Position take_position();

  /// From 0 to 1, or a percentage.
  double take_fraction();

 private:
  std::string_view rest_;
};

/// The path that SVG's path data describe.
Path parse_path_data(std::string_view text);

}  // namespace pixwind::ops::draw
