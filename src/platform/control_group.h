#pragma once

#include <limits>
#include <string>

namespace pixwind::system {

/// The tightest limits of this process's control group and those above it, in version 1 or 2.
struct ControlGroupLimits {
  double cores = std::numeric_limits<double>::infinity();
  double memory_bytes = std::numeric_limits<double>::infinity();
};

/// `root` stands for "/".
ControlGroupLimits read_control_group_limits(const std::string& root);

/// Read once.
const ControlGroupLimits& control_group_limits();

}  // namespace pixwind::system
