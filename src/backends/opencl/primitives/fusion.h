#pragma once

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

/// For each step of a segment, the launch that computes it, with its arguments complete. An input
/// has none, and nor has a step that its reader's launch computes on the way. No work-group has
/// more than `most_items`.
std::vector<std::optional<Launch>> make_launches(Device& device, const plan::Segment& segment,
                                                 int most_items);

}  // namespace pixwind::opencl
