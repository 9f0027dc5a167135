#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kGifFormat;

std::vector<Page> scan_gif(const SharedReadContext& input);
std::unique_ptr<RowSink> write_gif(const WriteContext& to);

}  // namespace pixwind::codecs
