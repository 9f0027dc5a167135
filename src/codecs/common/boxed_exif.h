#pragma once

#include "codecs/common/bytes.h"
#include "core/rows.h"

/// EXIF in the formats that are made of ISO boxes: HEIC, AVIF and JPEG XL.
namespace pixwind::codecs {

/// As adopt_exif(), for a block that starts with the distance to its TIFF header.
void adopt_offset_exif(ByteSpan block, Metadata& metadata);

/// These formats have an orientation of their own, which the decoder applies. The one in EXIF and
/// XMP only repeats it, and must not turn the picture again.
void mark_as_upright(PictureInfo& picture);

}  // namespace pixwind::codecs
