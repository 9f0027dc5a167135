#pragma once

#include "codecs/jpeg/decompressor.h"
#include "jpeg/frame.h"

namespace pixwind::codecs {

/// What a device needs to decode the file whose header `file` has just read. Null for the kinds
/// that only the host decodes: progressive, arithmetic, in several scans, not gray or YCbCr, with a
/// sampling factor above 2, or with anything in the header that libjpeg would warn of.
std::shared_ptr<const jpeg::Frame> jpeg_frame_of(const JpegFile& file,
                                                 const SharedReadContext& input);

}  // namespace pixwind::codecs
