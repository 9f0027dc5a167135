#pragma once

#include <string>

namespace pixwind::cli {

/// The help for an option, named with or without its sign; for the whole tool if `topic` is empty.
/// The topic "markdown" gives docs/options.md.
std::string help_text(const std::string& topic);

}  // namespace pixwind::cli
