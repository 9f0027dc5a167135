#pragma once

#include <string>
#include <vector>

#include "command_line.h"

/// Which files `mogrify` takes, and where their results go.
namespace pixwind::cli {

/// `files` with each folder replaced by the pictures in it, sorted. A file's -path is not searched.
std::vector<FileTask> expand_folders(const std::vector<FileTask>& files);

/// Where `mogrify` writes a file's result.
struct Target {
  std::string path;
  bool names_format = false;  ///< If not, the file keeps its own.
  bool is_skipped = false;

  bool is_stream() const { return path == "-" || path.ends_with(":-"); }
};

/// One for each file. Throws Error for a folder that is missing, a format that is not written, or
/// a result that would replace another file or its result.
std::vector<Target> mogrify_targets(const std::vector<FileTask>& files, bool skip_existing);

}  // namespace pixwind::cli
