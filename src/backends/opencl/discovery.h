#pragma once

#include "backends/opencl/api.h"
#include "backends/opencl/opencl.h"

namespace pixwind::opencl {

/// The driver's handle for devices()[index].
cl_device_id device_id(int index);

}  // namespace pixwind::opencl
