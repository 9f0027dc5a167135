#pragma once

#include "choice/devices.h"

namespace pixwind::exec {

/// The back end of `auto`. Its pictures stay in host memory, so each band can go to whichever of
/// the CPU and the GPU should finish it sooner, and the CPU can redo one that the GPU fails.
ChosenDevice open_automatic(const DeviceRequest& request);

/// Whether `auto` gives the segment to the CPU without a thought.
bool is_too_small_for_a_gpu(const plan::Segment& segment);

}  // namespace pixwind::exec
