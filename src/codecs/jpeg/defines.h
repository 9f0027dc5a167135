#pragma once

#include "codecs/jpeg/common.h"
#include "core/defines.h"

/// The keys of `-define` that steer libjpeg's arithmetic. These throw ErrorCode::Usage.
namespace pixwind::codecs {

/// `jpeg:dct-method`
J_DCT_METHOD jpeg_dct_method(const Defines& defines, J_DCT_METHOD otherwise);

/// Sets the keys for reading on a decompressor that has read the header.
void apply_jpeg_defines(const Defines& defines, jpeg_decompress_struct& file);

/// `jpeg:extent`, in bytes.
std::optional<std::int64_t> jpeg_extent(const Defines& defines);

}  // namespace pixwind::codecs
