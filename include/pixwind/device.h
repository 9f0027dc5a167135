#pragma once

#include <cstdint>
#include <functional>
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

/// How fast a device is. `auto` estimates its times from these.
struct DeviceRates {
  std::string identity;  ///< The hardware and its driver.
  bool is_gpu = false;

  /// Picoseconds for one unit of work, which is about one tap of a filter on one sample. For the
  /// CPU, that is on one thread.
  double photo_ps = 0;
  double page_ps = 0;

  /// The rest is 0 for the CPU.
  double transfer_gb_per_s = 0;  ///< From or to ordinary memory, with one thread copying.
  double bus_gb_per_s = 0;       ///< The same, with all threads.
  double start_ms = 0;           ///< Loading the driver, and opening the device.
  double compile_ms = 0;         ///< For one kernel that is not in the cache.
};

/// Measures the CPU and then every usable OpenCL device, which takes some seconds, and saves the
/// rates as the profile that `auto` goes by. A device that fails is left out, with a warning.
std::vector<DeviceRates> calibrate_devices(
    const std::function<void(const std::string&)>& on_warning = {});

/// For people: where the profile is, and whether it is in use.
std::string describe_device_profile();

}  // namespace pixwind
