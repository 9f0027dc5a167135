#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kBmpFormat;

std::vector<Page> scan_bmp(const SharedReadContext& input);
std::unique_ptr<RowSink> write_bmp(const WriteContext& to);

}  // namespace pixwind::codecs
