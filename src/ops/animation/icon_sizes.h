#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// Does `-define icon:auto-resize`, if it is set: the list becomes its first picture at each size.
void make_icon_sizes(Job& job);

}  // namespace pixwind::ops
