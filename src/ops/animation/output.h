#pragma once

#include "codecs/format.h"
#include "ops/job/job.h"

namespace pixwind::ops {

/// Looks at the list before it becomes the frames or pages of `name`, in `format`. It makes an
/// icon's sizes, and tells of a -delay or a -page that will have no effect. To most programs an
/// animated PNG is one picture, so a name that asks for one file of a format without pages gets its
/// first frame, with a warning.
void prepare_frames(const codecs::Format& format, const std::string& name, Job& job);

}  // namespace pixwind::ops
