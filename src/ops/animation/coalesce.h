#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// Replaces each picture by the whole canvas, as a viewer shows it at that frame.
void coalesce(Job& job);

/// The same, but for the moment after each frame has been disposed of.
void show_disposals(Job& job);

}  // namespace pixwind::ops
