#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kPbmFormat;
extern const Format kPgmFormat;
extern const Format kPpmFormat;
extern const Format kPamFormat;
extern const Format kPfmFormat;

std::vector<Page> scan_pnm(const SharedReadContext& input);
std::unique_ptr<RowSink> write_pnm(const WriteContext& to);

}  // namespace pixwind::codecs
