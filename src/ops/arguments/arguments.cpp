#include "ops/arguments/arguments.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"

namespace pixwind::ops {
namespace {

bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

bool starts_signed(std::string_view text) {
  return !text.empty() && is_one_of(text[0], "+-");
}

// Fills `numbers.values` from a text without flags. False if it is malformed.
bool read_places(std::string_view rest, Numbers& numbers) {
  for (std::size_t place = 0; !rest.empty(); ++place) {
    const bool is_signed = starts_signed(rest);
    const std::optional<double> value = take_number(rest);
    // `+5+5` is a pair of offsets. `2+1` is nothing: offsets need an `x` before them.
    if (place == 0 && value && starts_signed(rest)) {
      if (!is_signed) return false;
      place = 2;
    }
    if (place >= numbers.values.size()) return false;
    numbers.values[place] = value;
    if (place > 0 && !rest.empty() && is_one_of(rest[0], "xX")) {  // ImageMagick reads no further
      return rest.find_first_not_of("0123456789.+-xX,") == std::string_view::npos;
    }
    if (!rest.empty() && is_one_of(rest[0], "xX,/:")) {
      rest.remove_prefix(1);
      if (place == 0 && starts_signed(rest)) {  // `100x+5+5` has no second number
        std::string_view after = rest;
        if (take_number(after) && starts_signed(after) && !is_signed &&
            std::count_if(after.begin(), after.end(), [](char c) { return is_one_of(c, "+-"); }) ==
                1) {
          ++place;
        }
      }
    } else if (!rest.empty() && !(value && starts_signed(rest))) {
      return false;
    }
  }
  return true;
}

std::string keyword_key(std::string_view word) {
  std::string key = to_lower(word);
  std::erase_if(key, [](char c) { return is_one_of(c, "-_ "); });
  return key;
}

}  // namespace

Numbers parse_numbers(std::string_view text, std::string_view form, int most) {
  Numbers numbers;
  std::string bare;
  for (const char c : text) {
    if (is_one_of(c, "%!<>^@#:")) numbers.flags += c;
    if (!is_one_of(c, "%!<>^@# \t")) bare += c;
  }
  const auto given = [](const std::optional<double>& value) { return value.has_value(); };
  auto& values = numbers.values;
  if (!read_places(bare, numbers) || std::none_of(values.begin(), values.end(), given) ||
      std::any_of(values.begin() + most, values.end(), given)) {
    fail_usage("expected {}", form);
  }
  return numbers;
}

std::vector<double> parse_list(std::string_view text) {
  std::vector<double> values;
  for (const std::string_view word : split(text, ", \t\r\n")) {
    const std::optional<double> value = to_number(word);
    if (!value) fail_usage("{} is not a number", quoted_text(word));
    values.push_back(*value);
  }
  return values;
}

double parse_number(std::string_view text, double least, double most) {
  const std::optional<double> value = to_number(text);
  if (!value || *value < least || *value > most) {
    fail_usage("expected a number from {} to {}", least, most);
  }
  return *value;
}

int parse_integer(std::string_view text, int least, int most) {
  const std::optional<double> value = to_number(text);
  if (!value || *value < least || *value > most || *value != std::floor(*value)) {
    fail_usage("expected a whole number from {} to {}", least, most);
  }
  return static_cast<int>(*value);
}

double in_range(double value, double least, double most, std::string_view what) {
  if (!(value >= least && value <= most)) {
    fail_usage("{} must be from {:g} to {:g}, not {:g}", what, least, most, value);
  }
  return value;
}

std::size_t parse_keyword(std::string_view word, std::span<const std::string_view> names,
                          std::string_view what) {
  const std::string key = keyword_key(word);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (keyword_key(names[i]) == key) return i;
  }
  const std::optional<std::string_view> nearest = nearest_word(word, names);
  fail_usage("unknown {}{}; expected one of {}", what,
             nearest ? fmt::format(" (did you mean {}?)", *nearest) : "", join(names, ", "));
}

}  // namespace pixwind::ops
