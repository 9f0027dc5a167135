#pragma once

#include <optional>

#include "codecs/jpeg/common.h"

namespace pixwind::codecs {

/// The quality that ImageMagick finds for a file's quantisation tables, which it prints and
/// inherits. It finds none for some coarse tables that are not libjpeg's.
std::optional<int> estimate_jpeg_quality(const jpeg_decompress_struct& file);

}  // namespace pixwind::codecs
