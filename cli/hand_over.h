#pragma once

#include "command_line.h"

namespace pixwind::cli {

/// Performs the command, and returns its exit status. If it needs an option or a format that
/// pixwind lacks, the process becomes ImageMagick instead, before anything is written. Where there
/// is no ImageMagick to ask, the error names all that is lacking, a line for each.
int perform_or_hand_over(const CommandLine& line);

}  // namespace pixwind::cli
