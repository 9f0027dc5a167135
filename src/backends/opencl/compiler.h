#pragma once

#include "backends/opencl/device.h"

namespace pixwind::opencl {

/// The built program of Device::kernel(): from the cache on disk, or else compiled and put there.
Owned<cl_program> compile(const Device& device, std::string_view name,
                          const std::string& definitions);

/// All that such a program depends on: the device, its driver, the options and the whole source.
std::string program_key(const DeviceFacts& facts, std::string_view name,
                        const std::string& definitions);

}  // namespace pixwind::opencl
