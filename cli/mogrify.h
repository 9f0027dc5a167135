#pragma once

#include "console.h"

namespace pixwind::cli {

/// Converts the command's files side by side, and returns the exit status. A bad file fails alone.
int mogrify(const CommandLine& line, Console& console);

}  // namespace pixwind::cli
