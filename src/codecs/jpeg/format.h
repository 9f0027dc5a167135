#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kJpegFormat;

std::vector<Page> scan_jpeg(const SharedReadContext& input);
std::unique_ptr<RowSink> write_jpeg(const WriteContext& to);

}  // namespace pixwind::codecs
