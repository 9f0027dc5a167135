#include "codecs/names.h"

#include <algorithm>
#include <charconv>

#include "base/fail.h"
#include "base/text.h"
#include "codecs/foreign.h"
#include "codecs/formats.h"
#include "platform/file.h"

namespace pixwind::codecs {
namespace {

/// The word before a colon, if it has the shape of a format's name.
std::string_view prefix_of(std::string_view name) {
  const std::size_t end = to_lower(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789");
  return end != name.npos && name[end] == ':' ? name.substr(0, end) : "";
}

/// The position of the extension's dot, or the path's length.
std::size_t extension_start(std::string_view path) {
  const std::size_t found = path.find_last_of("./");
  return found != path.npos && path[found] == '.' ? found : path.size();
}

std::optional<int> take_page_number(std::string_view& text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

/// Empty if the text is no list of pages.
std::vector<PageRange> parse_page_list(std::string_view text) {
  std::vector<PageRange> ranges;
  for (std::string_view item : split(text, ", ")) {
    const std::optional<int> first = take_page_number(item);
    std::optional<int> last = first;
    if (item.starts_with('-')) {
      item.remove_prefix(1);
      last = take_page_number(item);
    }
    if (!first || !last || !item.empty()) return {};
    ranges.push_back({*first, *last});
  }
  return ranges;
}

struct NumberPattern {
  std::size_t start;
  std::size_t length;
  std::size_t digits;
  char padding;
};

/// A width has one digit, or starts with 0: the "%20d" of "my%20dog.png" is no pattern.
std::optional<NumberPattern> find_number_pattern(const std::string& path) {
  const std::size_t folder_end = path.rfind('/') + 1;
  std::size_t start = io::exists(path.substr(0, folder_end)) ? folder_end : 0;
  for (; (start = path.find('%', start)) != path.npos; ++start) {
    if (path[start + 1] == '%') {
      ++start;
      continue;
    }
    const std::size_t end = path.find_first_not_of("0123456789", start + 1);
    if (end == path.npos || path[end] != 'd' || end - start > (path[start + 1] == '0' ? 4 : 2))
      continue;
    std::size_t digits = 0;
    std::from_chars(&path[start + 1], &path[end], digits);
    return NumberPattern{start, end + 1 - start, digits, path[start + 1] == '0' ? '0' : ' '};
  }
  return std::nullopt;
}

std::string with_single_percents(std::string text) {
  for (std::size_t at = 0; (at = text.find("%%", at)) != text.npos; ++at) text.erase(at, 1);
  return text;
}

void check_no_nul(const std::string& name) {
  if (name.find('\0') != name.npos) fail_usage("{}: not a file name", quoted_text(name));
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = extension_start(path);
  const std::string word = dot < path.size() ? to_lower(path.substr(dot + 1)) : "";
  const bool is_hidden_name = dot == path.rfind('/') + 1;  // such as ".face"
  return is_hidden_name && find_format(word) == nullptr ? "" : word;
}

}  // namespace

FileName split_input_name(const std::string& name) {
  check_no_nul(name);
  if (io::exists(name)) return {.path = name};
  const std::size_t bracket =
      name.ends_with(']') ? std::min(name.rfind('['), name.size()) : name.size();
  FileName parts{"", name.substr(0, bracket), name.substr(bracket)};
  const std::string_view word = prefix_of(name);
  if (io::exists(parts.path) || (find_format(word) == nullptr && !is_foreign_format(word)))
    return parts;
  parts.prefix = name.substr(0, word.size() + 1);
  const std::string rest = name.substr(parts.prefix.size());
  if (io::exists(rest)) return {parts.prefix, rest, ""};
  parts.path.erase(0, parts.prefix.size());
  return parts;
}

std::optional<std::string_view> geometry_in(std::string_view brackets) {
  if (brackets.empty()) return std::nullopt;
  const std::string_view text = brackets.substr(1, brackets.size() - 2);
  const bool fits = text.find_first_of("xX%@") != text.npos &&
                    text.find_first_not_of("0123456789.xX+-%@!<>^") == text.npos;
  return fits ? std::optional(text) : std::nullopt;
}

std::optional<std::string> after_prefix(const std::string& name, std::string_view prefix) {
  const std::size_t colon = name.find(':');
  if (colon == name.npos || !equal_ignoring_case(name.substr(0, colon), prefix) ||
      io::exists(name)) {
    return std::nullopt;
  }
  return name.substr(colon + 1);
}

InputName parse_input_name(const std::string& name) {
  const FileName parts = split_input_name(name);
  InputName result{
      parts.path,
      {},
      parts.prefix.empty() ? extension_of(parts.path) : to_lower(prefix_of(parts.prefix))};
  if (parts.brackets.empty()) return result;
  result.pages =
      parse_page_list(std::string_view(parts.brackets).substr(1, parts.brackets.size() - 2));
  if (!result.pages.empty()) return result;
  if (io::exists(parts.path)) {
    fail_usage("{}: expected pages such as [2] or [0-3] in the brackets", io::printable(name));
  }
  result.path += parts.brackets;
  return result;
}

OutputName parse_output_name(const std::string& name, const Defines& defines) {
  check_no_nul(name);
  OutputName result{name, extension_of(name)};
  const std::string prefix = to_lower(prefix_of(name));
  if (prefix == "inline" && !io::exists(name)) {
    const std::string rest = name.substr(prefix.size() + 1);
    if (to_lower(prefix_of(rest)) == prefix)
      fail_usage("{}: inline: comes twice", quoted_text(name));
    result = parse_output_name(rest.empty() ? "-" : rest, defines);
    result.is_inline = true;
    return result;
  }
  // An unknown word before a colon is part of a name such as "12:30.png", if that names a format.
  const bool names_format = find_format(prefix) != nullptr || is_magick_format(prefix) ||
                            find_format(result.format) == nullptr;
  if (!prefix.empty() && names_format && !io::exists(name) && !io::named_descriptor(name)) {
    result = {name.substr(prefix.size() + 1), prefix};
    if (result.path.empty()) result.path = "-";
  }
  const std::string literal = to_lower(defines.text("filename:literal").value_or(""));
  result.literal =
      literal == "true" || literal == "on" || literal == "1" || io::exists(result.path);
  const std::size_t folder_end = result.path.rfind('/') + 1;
  if (!result.literal && result.path.find("%%") != name.npos && !find_number_pattern(result.path)) {
    const std::size_t kept = io::exists(result.path.substr(0, folder_end)) ? folder_end : 0;
    result.path = result.path.substr(0, kept) + with_single_percents(result.path.substr(kept));
    result.literal = true;
  }
  return result;
}

bool OutputName::has_pattern() const {
  return !literal && find_number_pattern(path);
}

std::string OutputName::numbered(int number) const {
  std::string digits = std::to_string(number);
  const std::optional<NumberPattern> pattern = find_number_pattern(path);
  if (literal || !pattern) return std::string(path).insert(extension_start(path), '-' + digits);
  digits.insert(0, std::max(pattern->digits, digits.size()) - digits.size(), pattern->padding);
  return with_single_percents(path.substr(0, pattern->start)) + digits +
         with_single_percents(path.substr(pattern->start + pattern->length));
}

}  // namespace pixwind::codecs
