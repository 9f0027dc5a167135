#pragma once

#include <vector>

#include "plan/graph.h"
#include "plan/segment.h"

namespace pixwind::plan {

/// Past this size, which is more than a 24 MP photograph's, a plan is shaped to save memory even if
/// that costs time.
constexpr double kLargePictureBytes = 96 << 20;

/// The segments that compute `result`, in the order to run them. Every choice that affects pixels
/// is made here, with no knowledge of the device, so that all devices agree.
std::vector<Segment> make_plan(const NodePtr& result);

}  // namespace pixwind::plan
