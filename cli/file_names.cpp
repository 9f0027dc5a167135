#include "file_names.h"

#include <glob.h>

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "core/text.h"
#include "io/descriptor.h"
#include "pixwind/options.h"

namespace pixwind::cli {
namespace {

/// "png:" "a.png" "[0]"
struct NameParts {
  std::string prefix;
  std::string path;
  std::string brackets;
};

std::optional<FormatInfo> format_of_word(std::string_view word) {
  for (const FormatInfo& format : list_formats()) {
    if (std::ranges::count(format.words, to_lower(word)) > 0) return format;
  }
  return std::nullopt;
}

NameParts parts_of(const std::string& name) {
  NameParts parts{.path = name};
  const std::size_t bracket = name.rfind('[');
  if (name.ends_with(']') && bracket != std::string::npos && !io::exists(name)) {
    parts = {"", name.substr(0, bracket), name.substr(bracket)};
  }
  const std::size_t colon = parts.path.find(':');
  if (colon != std::string::npos && !io::exists(parts.path) &&
      format_of_word(name.substr(0, colon))) {
    parts.prefix = name.substr(0, colon + 1);
    parts.path.erase(0, colon + 1);
  }
  return parts;
}

Target target_of(const FileTask& file) {
  std::string path = parts_of(file.name).path;
  if (path == "-") return {file.extension.empty() ? path : file.extension + ":-", true};
  const std::size_t start = path.rfind('/') + 1;
  std::string name = path.substr(start);
  const std::size_t dot = name.find('.', 1) != std::string::npos ? name.rfind('.') : name.size();
  const std::string extension =
      file.extension.empty() ? name.substr(std::min(dot + 1, name.size())) : file.extension;
  if (!file.extension.empty()) name = name.substr(0, dot) + "." + extension;
  path = file.folder.empty() ? path.substr(0, start) + name : file.folder + "/" + name;
  return {path, format_of_word(extension).has_value()};
}

void check_destination(const FileTask& file) {
  if (!file.folder.empty() && !io::exists(file.folder + "/.")) {
    fail(ErrorCode::Io, "-path {}: there is no such folder", quoted_text(file.folder));
  }
  if (!file.extension.empty() &&
      !format_of_word(file.extension).value_or(FormatInfo{}).is_written) {
    fail_usage("-format {}: pixwind does not write this format; see -list format",
               quoted_text(file.extension));
  }
}

}  // namespace

std::vector<std::string> expand_wildcards(const std::string& name) {
  if (name.find_first_of("*?") == std::string::npos) return {name};
  const NameParts parts = parts_of(name);
  if (io::exists(parts.path)) return {name};
  std::vector<std::string> names;
  glob_t found{};
  if (glob(parts.path.c_str(), 0, nullptr, &found) == 0) {
    for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
      names.push_back(parts.prefix + path + parts.brackets);
    }
  }
  globfree(&found);
  return names.empty() ? std::vector{name} : names;
}

std::vector<Target> mogrify_targets(const std::vector<FileTask>& files) {
  std::vector<Target> targets;
  std::map<std::string, std::string> sources;  // by target; a file's own name belongs to it
  for (const FileTask& file : files) {
    check_destination(file);
    targets.push_back(target_of(file));
    const std::string source = parts_of(file.name).path;
    if (source == targets.back().path) sources[source] = source;
    sources.try_emplace(targets.back().path, source);
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string& source = sources[targets[i].path];
    if (source != parts_of(files[i].name).path) targets[i].taken_by = source;
  }
  return targets;
}

}  // namespace pixwind::cli
