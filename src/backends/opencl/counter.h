#pragma once

#include "backends/backend.h"
#include "backends/opencl/device.h"

namespace pixwind::opencl {

/// Its totals stay on the device until it finishes.
std::unique_ptr<Counter> make_counter(Device& device, const Layout& picture);

}  // namespace pixwind::opencl
