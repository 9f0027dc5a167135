#pragma once

#include "plan/segment.h"

namespace pixwind::plan {

/// Throws ErrorCode::Usage unless a segment from outside the process keeps every rule of segment.h
/// and primitives.h that a back end relies on to stay inside its memory. Weights may still be any
/// numbers.
void check_segment(const Segment& segment);

}  // namespace pixwind::plan
