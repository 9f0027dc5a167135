#include "file_names.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "ops/arguments/text_file.h"
#include "ops/job/command.h"
#include "pixwind/file_name.h"
#include "platform/descriptor.h"
#include "platform/system.h"

namespace pixwind::cli {
namespace {

// A line is a name. Failing that, it may be several words as ImageMagick takes them, with quotes.
std::vector<std::string> listed_names(const std::string& list) {
  const std::string text = ops::read_at_file(list, {});
  const auto is_file = [](const std::string& name) {
    return io::exists(split_file_name(name).path);
  };
  std::vector<std::string> names;
  for (const std::string_view whole : split(text, "\r\n")) {
    const std::string line(is_file(std::string(whole)) ? whole : trim(whole));
    if (line.empty()) continue;
    std::vector<std::string> words{line};
    try {
      if (!is_file(line)) words = ops::split_words(line);
    } catch (const Error&) {
      // An odd quote is part of a name.
    }
    if (!std::ranges::any_of(words, is_file)) words = {line};
    std::ranges::move(words, std::back_inserter(names));
  }
  if (names.empty()) fail(ErrorCode::Io, "{}: lists no file", io::printable(list));
  return names;
}

}  // namespace

std::vector<std::string> expand_name(const std::string& name) {
  if (name.starts_with('@') && !io::exists(split_file_name(name).path))
    return listed_names(name.substr(1));
  if (name.find_first_of("*?") == std::string::npos) return {name};
  const FileName parts = split_file_name(name);
  if (io::exists(parts.path)) return {name};
  std::vector<std::string> names = system::matching_paths(parts.path);
  for (std::string& path : names) path.insert(0, parts.prefix).append(parts.brackets);
  return names.empty() ? std::vector{name} : names;
}

}  // namespace pixwind::cli
