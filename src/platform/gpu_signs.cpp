#include "platform/gpu_signs.h"

#include <algorithm>
#include <cstdlib>

#include "platform/system.h"

namespace pixwind::system {
namespace {

constexpr const char* kLoaderVariables[] = {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                                            "OPENCL_VENDOR_PATH"};

std::vector<std::string> gpu_device_files() {
  std::vector<std::string> files;
  for (const char* pattern :
       {"/dev/nvidia[0-9]*", "/dev/dri/renderD*", "/dev/kfd", "/dev/dxg", "/dev/mali*"}) {
    std::ranges::move(matching_paths(pattern), std::back_inserter(files));
  }
  return files;
}

}  // namespace

bool may_have_gpu() {
  return !gpu_device_files().empty() || std::ranges::any_of(kLoaderVariables, [](const char* name) {
    return environment(name).has_value();
  });
}

void keeping_driver_list(const std::function<void()>& start_loader) {
  // Writing into the same bytes is safe beside other threads, which setenv() would not be.
  char* const list = std::getenv("OCL_ICD_FILENAMES");
  const std::string whole = list != nullptr ? list : "";
  start_loader();
  std::ranges::copy(whole, list);
}

// Saved device profiles hold a hash of this text, and are passed over if it changes.
std::string describe_gpu_setup() {
  std::string seen;
  for (const std::string& file : gpu_device_files()) seen += file;
  for (const char* name : kLoaderVariables) seen += environment(name).value_or("");
  for (const char* pattern : {"/etc/OpenCL/vendors/*", "/proc/driver/nvidia/version",
                              "/sys/class/drm/renderD*/device/device"}) {
    for (const std::string& path : matching_paths(pattern)) seen += read_file(path).value_or("");
  }
  return seen;
}

}  // namespace pixwind::system
