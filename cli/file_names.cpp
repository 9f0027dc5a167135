#include "file_names.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/fail.h"
#include "base/text.h"
#include "ops/arguments/text_file.h"
#include "ops/job/command.h"
#include "pixwind/options.h"
#include "platform/descriptor.h"
#include "platform/system.h"

namespace pixwind::cli {
namespace {

namespace fs = std::filesystem;

/// "png:" "a.png" "[0]"
struct NameParts {
  std::string prefix;
  std::string path;
  std::string brackets;
};

std::optional<FormatInfo> format_of_word(std::string_view word) {
  static const std::vector<FormatInfo> formats = list_formats();
  for (const FormatInfo& format : formats) {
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
  path = file.folder.empty() ? path.substr(0, start) + name
                             : file.folder + "/" + file.subfolder + name;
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

// A line is a name. Failing that, it may be several words as ImageMagick takes them, with quotes.
std::vector<std::string> listed_names(const std::string& list) {
  const std::string text = ops::read_unicode_file(list, {});
  const auto is_file = [](const std::string& name) { return io::exists(parts_of(name).path); };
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

void add_pictures_in(const FileTask& folder, const std::string& subfolder,
                     std::vector<FileTask>& files) {
  const fs::path path = fs::path(folder.name) / subfolder;
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(path, error), end; entry != end; entry.increment(error)) {
    entries.push_back(*entry);
  }
  if (error)
    fail(ErrorCode::Io, "{}: cannot list it: {}", io::printable(path.native()), error.message());
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.')) continue;
    if (!entry.is_directory(error)) {
      const std::size_t dot = name.rfind('.');
      if (dot == std::string::npos || !format_of_word(name.substr(dot + 1))) continue;
      files.push_back({entry.path(), folder.options, folder.folder, folder.extension, subfolder});
    } else if (!entry.is_symlink(error) && !fs::equivalent(entry, folder.folder, error)) {
      add_pictures_in(folder, subfolder + name + "/", files);
    }
  }
}

// One name for a file, however it is reached, and whether or not it exists yet.
std::string identity_of(const std::string& path) {
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : canonical.native();
}

// Where the first of several pictures goes, in a format that holds one.
std::string first_numbered(const std::string& path) {
  fs::path numbered = path;
  return numbered.replace_filename(numbered.stem().native() + "-0" + numbered.extension().native());
}

}  // namespace

std::vector<std::string> expand_name(const std::string& name) {
  if (name.starts_with('@') && !io::exists(parts_of(name).path))
    return listed_names(name.substr(1));
  if (name.find_first_of("*?") == std::string::npos) return {name};
  const NameParts parts = parts_of(name);
  if (io::exists(parts.path)) return {name};
  std::vector<std::string> names = system::matching_paths(parts.path);
  for (std::string& path : names) path.insert(0, parts.prefix).append(parts.brackets);
  return names.empty() ? std::vector{name} : names;
}

std::vector<FileTask> expand_folders(const std::vector<FileTask>& files) {
  std::vector<FileTask> expanded;
  for (const FileTask& file : files) {
    std::error_code error;
    if (fs::is_directory(file.name, error)) {
      add_pictures_in(file, "", expanded);
    } else {
      expanded.push_back(file);
    }
  }
  return expanded;
}

std::vector<Target> mogrify_targets(const std::vector<FileTask>& files, bool skip_existing) {
  std::vector<Target> targets;
  std::map<std::string, std::size_t> writers;  // of each result that is not its own input
  for (const FileTask& file : files) {
    check_destination(file);
    if (skip_existing && file.folder.empty() && file.extension.empty()) {
      fail_usage("--skip-existing needs -path or -format, since {} is its own result",
                 io::printable(file.name));
    }
    targets.push_back(target_of(file));
  }
  const auto clash = [&](std::size_t one, std::size_t other, std::string_view how) {
    fail_usage("{} {} {}, at {}; nothing was written", io::printable(files[one].name), how,
               io::printable(files[other].name), io::printable(targets[one].path));
  };
  std::map<std::string, std::size_t> in_place;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (targets[i].is_stream()) continue;
    std::string result = identity_of(targets[i].path);
    auto& owners = result == identity_of(parts_of(files[i].name).path) ? in_place : writers;
    const auto [owner, is_new] = owners.try_emplace(std::move(result), i);
    if (!is_new) clash(i, owner->second, "would have the same result as");
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (skip_existing && !targets[i].is_stream()) {
      const std::string first = first_numbered(targets[i].path);
      targets[i].is_skipped = io::exists(targets[i].path) ||
                              (io::exists(first) && !writers.contains(identity_of(first)));
      continue;  // no file that exists is written
    }
    const auto writer = writers.find(identity_of(parts_of(files[i].name).path));
    if (writer != writers.end())
      clash(writer->second, i, "would have its result replace the input");
  }
  return targets;
}

}  // namespace pixwind::cli
