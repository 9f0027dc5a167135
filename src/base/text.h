#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// ASCII text helpers. None depends on the locale.
namespace pixwind {

std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);

/// The non-empty pieces of `text` between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

std::string join(std::span<const std::string_view> words, std::string_view separator);

/// `text` in single quotes, fit for a one-line message: control characters are escaped and a long
/// text is cut.
std::string quoted_text(std::string_view text);

/// Takes a finite decimal number, with optional sign and exponent, off the front of `text`.
std::optional<double> take_number(std::string_view& text);

/// As take_number, for a text that holds nothing else but blanks.
std::optional<double> to_number(std::string_view text);

/// The candidate that `word` most likely misspells, if one is close.
std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> candidates);

}  // namespace pixwind
