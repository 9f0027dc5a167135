#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pixwind {

struct DeviceInfo {
  std::string id;      ///< For RunOptions::device: "cpu", "opencl:0".
  std::string name;    ///< The maker's name for the hardware.
  std::string driver;  ///< The OpenCL platform and its version, or the CPU's instruction set.
  bool is_gpu = false;
  int compute_units = 0;  ///< Cores, or a GPU's multiprocessors.
  std::int64_t memory_bytes = 0;
  std::string unusable_because;  ///< Empty for a device that pixwind can use.
};

/// The CPU, and then every OpenCL device, best first. Loads the OpenCL drivers.
std::vector<DeviceInfo> list_devices();

}  // namespace pixwind
