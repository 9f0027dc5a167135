#pragma once

#include "backends/opencl/jpeg/dispatcher.h"

namespace pixwind::opencl {

/// Builds all the kernels that the pass needs. Null if a picture is too large to be whole on the
/// device. `id` is the device's DeviceInfo::id.
std::unique_ptr<JpegProgram> make_jpeg_program(Device& device, JpegDispatcher& dispatcher,
                                               const JpegPass& pass, std::string id);

}  // namespace pixwind::opencl
