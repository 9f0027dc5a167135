#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The pieces that options' arguments are made of. Errors are ErrorCode::Usage.
namespace pixwind::ops {

/// ImageMagick's all-purpose argument: `AxB+C+D`, `A,B,C`, with flags such as `%` anywhere.
struct Numbers {
  std::array<std::optional<double>, 5> values;
  std::string flags;  ///< Those of `%!<>^@#:` that appear.

  bool has(char flag) const { return flags.find(flag) != std::string::npos; }
  double get(int index, double fallback) const { return values[index].value_or(fallback); }

  /// One of the values as a sample out of 65535. ImageMagick's 100% is 65536.
  double as_quantum(double value) const { return has('%') ? value * 655.36 : value; }
};

/// `form` shows the expected shape in the error. Fails if the text holds no number, or more than
/// `most` places.
Numbers parse_numbers(std::string_view text, std::string_view form, int most = 5);

/// A list of numbers with commas or blanks between them.
std::vector<double> parse_list(std::string_view text);

double parse_number(std::string_view text, double least, double most);
int parse_integer(std::string_view text, int least, int most);

/// Fails unless `value` lies in [least, most]. `what` names it in the error.
double in_range(double value, double least, double most, std::string_view what);

/// The place of `word` in `names`, ignoring letter case, hyphens and underscores. The error
/// offers the nearest name, or lists them all.
std::size_t parse_keyword(std::string_view word, std::span<const std::string_view> names,
                          std::string_view what);

/// The names in a table whose entries have a `name`.
template <class Table>
std::vector<std::string_view> names_of(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(std::size(table));
  for (const auto& entry : table) names.push_back(entry.name);
  return names;
}

template <class Table>
const auto& parse_choice(std::string_view word, const Table& table, std::string_view what) {
  return table[parse_keyword(word, names_of(table), what)];
}

}  // namespace pixwind::ops
