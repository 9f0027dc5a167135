#pragma once

#include "exec/devices.h"

namespace pixwind::exec {

/// The back end of `auto`. Its pictures stay in host memory, so each band can go to whichever of
/// the CPU and the GPU should finish it sooner, and the CPU can redo one that the GPU fails.
ChosenDevice open_automatic(const DeviceRequest& request);

}  // namespace pixwind::exec
