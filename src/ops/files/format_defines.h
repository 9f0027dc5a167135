#pragma once

#include "ops/job/picture.h"

/// The keys of `-define` that say which parts of a picture a file gives or takes.
namespace pixwind::ops {

/// Does `profile:skip`, to a picture that has just been read.
void skip_profiles(Picture& picture, const Defines& defines);

/// Does `png:exclude-chunk`, `png:include-chunk` and `bmp:format`, to a picture on its way into a
/// file.
void leave_out_parts(Picture& picture, FileFormat format, const Defines& defines);

}  // namespace pixwind::ops
