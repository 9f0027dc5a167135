#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// Has `work` change a picture, but only inside its `-region`, if it has one.
void within_region(Picture& picture, const Settings& settings, const Job& job,
                   const std::function<void()>& work);

}  // namespace pixwind::ops
