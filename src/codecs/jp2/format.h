#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kJp2Format;

/// How a JPEG 2000 code stream starts, when it has no container.
constexpr std::string_view kJ2kSignature = "\xff\x4f\xff\x51";

std::vector<Page> scan_jp2(const SharedReadContext& input);
std::unique_ptr<RowSink> write_jp2(const WriteContext& to);

}  // namespace pixwind::codecs
