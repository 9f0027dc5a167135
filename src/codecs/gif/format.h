#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kGifFormat;

std::vector<Page> scan_gif(const SharedReadContext& input);

}  // namespace pixwind::codecs
