#pragma once

#include "choice/devices.h"

namespace pixwind::choice {

/// The back end of `auto`. It chooses once for each pass, with its JPEG codecs counted, between the
/// CPU and the GPU. Its pictures stay in host memory, so the CPU can redo whatever the GPU fails.
ChosenDevice open_automatic(const DeviceRequest& request);

}  // namespace pixwind::choice
