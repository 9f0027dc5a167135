#pragma once

#include "pixwind/device.h"

namespace pixwind::choice {

/// The rates that `auto` goes by. Saved, they are what users know as the device profile.
struct RateTable {
  /// The saved profile if it is of this hardware, and else the rates that pixwind ships with.
  static RateTable load();

  /// Throws ErrorCode::Io.
  static void save(const std::vector<DeviceRates>& cpu_and_others);

  /// The measured rates of a device, or the default ones.
  DeviceRates rates_of(const std::string& identity) const;

  DeviceRates cpu{.photo_ps = 50, .page_ps = 50};

  /// The GPUs, best first. Without a saved profile there is one with default rates, if the machine
  /// shows any sign of a GPU.
  std::vector<DeviceRates> gpus;

  std::string status;  ///< For people.
};

std::string cpu_identity();

}  // namespace pixwind::choice
