#pragma once

#include "ops/scans/clean/scan.h"

namespace pixwind::ops {

/// How dark the writing on the back of the sheet shows, as a share of the usual ink's darkness.
/// It is 0 unless there is much of it. Unlike pale ink, it is blurred.
double show_through(Scan& scan);

}  // namespace pixwind::ops
