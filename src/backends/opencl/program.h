#pragma once

#include "backends/opencl/device.h"

namespace pixwind::opencl {

/// The most that one picture's rows should take on the device: a few are alive at once, and other
/// programs use it too.
std::int64_t largest_band_bytes(const DeviceFacts& facts);

std::unique_ptr<Program> make_program(Device& device, const plan::Segment& segment, int threads);

}  // namespace pixwind::opencl
