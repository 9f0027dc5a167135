#pragma once

#include "pixwind/device.h"
#include "plan/segment.h"

/// The rates that `auto` goes by, and the times that follow from them.
namespace pixwind::exec {

struct Profile {
  /// The saved profile if it is of this hardware, and else the rates that pixwind ships with.
  static Profile load();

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

/// What a segment asks of a device.
struct Load {
  explicit Load(const plan::Segment& segment);

  double cpu_ms(const DeviceRates& rates, int threads) const;

  /// On a device that is open and has the kernels.
  double gpu_ms(const DeviceRates& rates, int threads) const;

  double photo_units;
  double page_units;
  double moved_bytes = 0;
  double decoded_bytes = 0;
  int kernels;
};

}  // namespace pixwind::exec
