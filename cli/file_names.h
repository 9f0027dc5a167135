#pragma once

#include <string>
#include <vector>

#include "command_line.h"

namespace pixwind::cli {

/// The files that a name with `*` or `?` matches, sorted, each with the name's prefix and brackets.
/// A name that matches none, or is that of a file, stands for itself.
std::vector<std::string> expand_wildcards(const std::string& name);

/// Where `mogrify` writes a file's result.
struct Target {
  std::string path;
  bool names_format = false;  ///< If not, the file keeps its own.
  std::string taken_by;       ///< The other file whose result goes there, if there is one.
};

/// One for each file. Throws ErrorCode::Usage for a folder that is missing, or a format that is not
/// written.
std::vector<Target> mogrify_targets(const std::vector<FileTask>& files);

}  // namespace pixwind::cli
