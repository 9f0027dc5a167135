#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kPdfFormat;

constexpr double kPointsPerInch = 72;

std::vector<Page> scan_pdf(const SharedReadContext& input);
std::unique_ptr<RowSink> write_pdf(const WriteContext& to);

}  // namespace pixwind::codecs
