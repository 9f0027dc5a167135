#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// Ends the job's run with ErrorCode::Limit once `seconds` have passed from now, or never. It
/// replaces any earlier limit, and must be called on the thread that made the job.
void limit_time(Job& job, std::optional<double> seconds);

}  // namespace pixwind::ops
