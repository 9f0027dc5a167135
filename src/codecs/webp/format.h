#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kWebpFormat;

std::vector<Page> scan_webp(const SharedReadContext& input);
std::unique_ptr<RowSink> write_webp(const WriteContext& to);

}  // namespace pixwind::codecs
