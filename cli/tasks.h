#pragma once

#include "command_line.h"

namespace pixwind::cli {

/// Does what the command line asks, and returns the exit status.
int perform(const CommandLine& line);

}  // namespace pixwind::cli
