#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "backends/backend.h"

namespace pixwind::choice {

/// `wanted` if it is positive, else PIXWIND_THREADS, else the cores that the process may use,
/// within MAGICK_THREAD_LIMIT and OMP_NUM_THREADS.
int choose_threads(int wanted);

/// What a run asks for, and what `auto` should know of it.
struct DeviceRequest {
  std::string name;  ///< Empty means PIXWIND_DEVICE, else "auto".
  int threads = 1;

  /// How often the calling thread will do each piece of work again, if that is known.
  std::optional<double> repeats;

  std::function<void(const std::string&)> warn;

  /// The device that the run's pictures stay on, if they do. `name` may then name no other.
  std::string home;

  /// For a run of a batch whose other files go on while it waits for a device: the cores that take
  /// files. Otherwise 0.
  int files_at_once = 0;
};

/// The back end that a run got.
struct ChosenDevice {
  std::shared_ptr<Backend> backend;
  std::function<std::string()> reason;  ///< Known once the work is done.
  std::shared_ptr<Backend> cpu;         ///< The CPU's back end, if it gets the small work.
};

/// Whether a name, as in DeviceRequest, comes to "auto".
bool leaves_choice(const std::string& name);

/// A device that is named is used, or this throws.
ChosenDevice choose_device(const DeviceRequest& request);

/// The device for pictures to stay on, as DeviceInfo::id. For "auto" that is the GPU if it starts.
std::string choose_home(const DeviceRequest& request);

}  // namespace pixwind::choice
