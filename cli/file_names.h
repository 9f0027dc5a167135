#pragma once

#include <string>
#include <vector>

namespace pixwind::cli {

/// The files that a word stands for. `@FILE` gives those that the file lists. A name with `*` or
/// `?` gives its matches, sorted, each with the name's prefix and brackets. A name that matches
/// none, or is that of a file, stands for itself.
std::vector<std::string> expand_name(const std::string& name);

}  // namespace pixwind::cli
