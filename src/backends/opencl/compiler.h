#pragma once

#include "backends/opencl/device.h"

namespace pixwind::opencl {

/// The built program of Device::kernel(): from the cache on disk, or else compiled and put there.
Owned<cl_program> compile(const Device& device, std::string_view name,
                          const std::string& definitions);

/// Throws ErrorCode::Device unless the device's arithmetic gives the host's bits. A device and
/// driver that have passed are remembered in the cache, and not tested again.
void check_arithmetic(Device& device);

}  // namespace pixwind::opencl
