#pragma once

#include "remote/messages.h"

namespace pixwind::remote {

/// Whether the work has a JPEG at either end, and so is a whole JpegPass.
bool has_jpeg(const Work& work);

/// Throws ErrorCode::Usage unless a device can do the work without leaving its own memory, or the
/// `shared_bytes` that came with it. Returns the most that the rows of one step take.
std::int64_t check_work(const Work& work, std::size_t shared_bytes);

}  // namespace pixwind::remote
