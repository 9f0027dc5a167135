#pragma once

#include "backends/opencl/device.h"

namespace pixwind::opencl {

/// Throws ErrorCode::Device, naming what is at fault, unless the device's arithmetic gives the
/// host's bits and its local memory, barriers and atomics work. A device and driver that have
/// passed are remembered in the cache, and not tested again.
void run_self_test(Device& device);

}  // namespace pixwind::opencl
