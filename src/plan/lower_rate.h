#pragma once

#include <optional>

#include "plan/primitives.h"

namespace pixwind::plan {

/// A long, smooth Filter as three short steps along its axis: shrinking with a cubic B-spline,
/// filtering the few samples that are left, and enlarging with the spline again. No weight is
/// negative, so the result is still a mean.
struct LowerRate {
  Resample shrink;
  Filter filter;
  int filtered_length = 0;
  Resample enlarge;
};

/// The lowest rate at which a mean's error, as in weights.h, stays within `allowed`, if any saves
/// work. The lengths are those of its input and its output.
std::optional<LowerRate> at_lower_rate(const Filter& mean, int from, int to, double allowed);

}  // namespace pixwind::plan
