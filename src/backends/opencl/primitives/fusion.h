#pragma once

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

/// For each step of a segment, the pass that computes it, with its arguments complete. An input has
/// none, and nor has a step that its reader's pass computes on the way.
std::vector<std::optional<Pass>> make_passes(Device& device, const plan::Segment& segment);

}  // namespace pixwind::opencl
