#include "targets.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/fail.h"
#include "base/text.h"
#include "pixwind/file_name.h"
#include "pixwind/options.h"
#include "platform/file.h"

namespace pixwind::cli {
namespace {

namespace fs = std::filesystem;

std::optional<FormatInfo> format_of_word(std::string_view word) {
  static const std::vector<FormatInfo> formats = list_formats();
  for (const FormatInfo& format : formats) {
    if (std::ranges::count(format.words, to_lower(word)) > 0) return format;
  }
  return std::nullopt;
}

Target target_of(const FileTask& file) {
  std::string path = split_file_name(file.name).path;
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

/// io::canonical_path() for thousands of files in a few folders, each of which is looked up once.
class CanonicalPaths {
 public:
  std::string of(const std::string& path) {
    const std::string file = io::follow_links(path);
    const std::size_t start = file.rfind('/') + 1;
    const std::string_view name = std::string_view(file).substr(start);
    if (name.empty() || name == "." || name == "..") return io::canonical_path(path);
    const auto [folder, is_new] = folders_.try_emplace(file.substr(0, start));
    if (is_new) folder->second = fs::path(io::canonical_path(folder->first + ".")) / "";
    return std::string(folder->second).append(name);
  }

 private:
  std::map<std::string, std::string> folders_;
};

}  // namespace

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
    const FileTask* before = &file != files.data() ? &file - 1 : nullptr;
    if (before == nullptr || before->folder != file.folder || before->extension != file.extension)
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
  CanonicalPaths canonical;
  std::vector<std::string> inputs;
  std::map<std::string, std::size_t> in_place;
  for (std::size_t i = 0; i < files.size(); ++i) {
    inputs.push_back(canonical.of(split_file_name(files[i].name).path));
    if (targets[i].is_stream()) continue;
    std::string result = canonical.of(targets[i].path);
    auto& owners = result == inputs[i] ? in_place : writers;
    const auto [owner, is_new] = owners.try_emplace(std::move(result), i);
    if (!is_new) clash(i, owner->second, "would have the same result as");
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (skip_existing && !targets[i].is_stream()) {
      const std::string first = numbered_path(targets[i].path, 0);
      targets[i].is_skipped = io::exists(targets[i].path) ||
                              (io::exists(first) && !writers.contains(canonical.of(first)));
      continue;  // no file that exists is written
    }
    const auto writer = writers.find(inputs[i]);
    if (writer != writers.end())
      clash(writer->second, i, "would have its result replace the input");
  }
  return targets;
}

}  // namespace pixwind::cli
