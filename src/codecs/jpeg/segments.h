#pragma once

#include "codecs/common/bytes.h"
#include "codecs/encoder.h"

/// The APPn and COM segments of a JPEG file, which hold its metadata.
namespace pixwind::codecs {

/// The picture's segments, from JFIF's on, with their markers and lengths. They go between the
/// start-of-image marker and the tables. It warns of metadata that is too large for them.
Bytes jpeg_metadata_segments(const WriteContext& to);

}  // namespace pixwind::codecs
