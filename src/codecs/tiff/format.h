#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kTiffFormat;

std::vector<Page> scan_tiff(const SharedReadContext& input);
std::unique_ptr<RowSink> write_tiff(const WriteContext& to);

}  // namespace pixwind::codecs
