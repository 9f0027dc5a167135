#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kJxlFormat;

std::vector<Page> scan_jxl(const SharedReadContext& input);
std::unique_ptr<RowSink> write_jxl(const WriteContext& to);

}  // namespace pixwind::codecs
