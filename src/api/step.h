#pragma once

#include "ops/job/command.h"

namespace pixwind::detail {

/// A command, under a name that the public headers can declare.
struct Step : ops::Command {};

}  // namespace pixwind::detail
