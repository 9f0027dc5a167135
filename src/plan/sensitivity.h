#pragma once

#include "plan/segment.h"

namespace pixwind::plan {

/// The most levels by which the segment's result can move, before it is rounded, if each sample of
/// the step `changed` is off by the *span* of that channel of the step `source`: the width of the
/// least interval that holds 0 and every value that it may have. Smaller errors have a
/// proportional effect. Colours that have alpha count as far as they show.
///
/// It is infinite where nothing is known: for floats from outside, and through thresholds, tables
/// and rounding.
double sensitivity(const Segment& segment, int source, int changed);

}  // namespace pixwind::plan
