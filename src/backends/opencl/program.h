#pragma once

#include "backends/opencl/device.h"

namespace pixwind::opencl {

std::unique_ptr<Program> make_program(Device& device, const plan::Segment& segment, int threads);

}  // namespace pixwind::opencl
