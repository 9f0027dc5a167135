#pragma once

#include <string>

/// What can be seen of a machine's GPUs without loading their drivers, which would cost a machine
/// that has only a CPU runtime 100 MB.
namespace pixwind::system {

/// Whether a GPU has a device file, or the environment names an OpenCL driver.
bool may_have_gpu();

/// A text that changes when a GPU or its driver does.
std::string describe_gpu_setup();

}  // namespace pixwind::system
