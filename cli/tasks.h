#pragma once

#include <functional>

#include "command_line.h"

namespace pixwind::cli {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

/// Does what the command line asks, and returns the exit status.
int perform(const CommandLine& line);

/// Runs `work`. A failure is told on stderr. Returns 0, kFailed or kBadUsage.
int attempt(const std::function<void()>& work);

}  // namespace pixwind::cli
