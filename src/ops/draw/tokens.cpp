#include "ops/draw/tokens.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"

namespace pixwind::ops::draw {
namespace {

constexpr std::string_view kSeparators = " \t\r\n\f,;";

}  // namespace

bool Tokens::at_end() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(kSeparators), rest_.size()));
  return rest_.empty();
}

char Tokens::peek() {
  return at_end() ? '\0' : rest_[0];
}

char Tokens::take_character() {
  if (at_end()) fail_usage("the drawing ends too soon");
  const char character = rest_[0];
  rest_.remove_prefix(1);
  return character;
}

std::string Tokens::take_word() {
  const char first = take_character();
  std::string word;
  std::size_t length = 0;
  if (first == '\'' || first == '"' || first == '{') {
    const char last = first == '{' ? '}' : first;
    for (; length < rest_.size() && rest_[length] != last; ++length) {
      const std::string_view after = rest_.substr(length + 1);
      if (rest_[length] == '\\' && (after.starts_with(last) || after.starts_with('\\'))) ++length;
      word += rest_[length];
    }
    if (length == rest_.size()) fail_usage("a {} is not closed", first);
    rest_.remove_prefix(length + 1);
    return word;
  }
  for (bool is_inside = false; length < rest_.size(); ++length) {
    const char c = rest_[length];
    if (!is_inside && kSeparators.find(c) != std::string_view::npos) break;
    if (c == '(' || c == ')') is_inside = c == '(';
  }
  word = first + std::string(rest_.substr(0, length));
  rest_.remove_prefix(length);
  return word;
}

void Tokens::skip_line() {
  rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
}

bool Tokens::has_number() {
  const char next = peek();
  return (next >= '0' && next <= '9') || next == '-' || next == '+' || next == '.';
}

double Tokens::take_number() {
  const std::optional<double> number = has_number() ? pixwind::take_number(rest_) : std::nullopt;
  if (!number) {
    fail_usage("expected a number {}", rest_.empty() ? "at the end" : "at " + quoted_text(rest_));
  }
  return *number;
}

Position Tokens::take_position() {
  const double x = take_number();
  return {x, take_number()};
}

double Tokens::take_fraction() {
  const double number = take_number();
  const bool is_percentage = rest_.starts_with('%');
  if (is_percentage) rest_.remove_prefix(1);
  return std::clamp(is_percentage ? number / 100 : number, 0.0, 1.0);
}

}  // namespace pixwind::ops::draw
