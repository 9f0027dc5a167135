#pragma once

#include "codecs/jpeg/common.h"

namespace pixwind::codecs {

/// jpeg_set_defaults(), with libjpeg-turbo's defaults even if the library is mozjpeg. Those of
/// mozjpeg are progressive and give other coefficients, so its pieces could not be joined, and a
/// file would depend on the device that coded it. A failure goes to the compressor's error handler.
void set_plain_jpeg_defaults(jpeg_compress_struct& file);

}  // namespace pixwind::codecs
