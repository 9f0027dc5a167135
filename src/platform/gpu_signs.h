#pragma once

#include <functional>
#include <string>

/// What can be seen of a machine's GPUs without loading their drivers, which would cost a machine
/// that has only a CPU runtime 100 MB.
namespace pixwind::system {

/// Whether a GPU has a device file, or the environment names an OpenCL driver.
bool may_have_gpu();

/// A text that changes when a GPU or its driver does.
std::string describe_gpu_setup();

/// Calls `start_loader`, and puts OCL_ICD_FILENAMES back as it was. Some loaders cut that list in
/// place at its first colon, and the process's children would then miss the other drivers.
void keeping_driver_list(const std::function<void()>& start_loader);

}  // namespace pixwind::system
