#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "backends/backend.h"

namespace pixwind::exec {

/// `wanted` if it is positive, else PIXWIND_THREADS, else the cores that the process may use.
int choose_threads(int wanted);

struct ChosenDevice {
  std::shared_ptr<Backend> backend;
  std::string reason;
};

/// Opens the device that `name` stands for; an empty name means PIXWIND_DEVICE, else "auto".
/// A device that is named is used, or this throws.
ChosenDevice choose_device(std::string_view name, int threads);

}  // namespace pixwind::exec
