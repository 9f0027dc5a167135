#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kPngFormat;

std::vector<Page> scan_png(const SharedReadContext& input);
std::unique_ptr<RowSink> write_png(const WriteContext& to);

/// Whether a PNG must have a palette, by the word that chose the format or by `png:format`.
bool is_png8(std::string_view variant, const FileSettings& settings);

}  // namespace pixwind::codecs
