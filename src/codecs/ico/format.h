#pragma once

#include "codecs/format.h"

/// Windows icons: a directory, and then each picture as a PNG or as a bitmap with a mask.
namespace pixwind::codecs {

extern const Format kIcoFormat;

constexpr int kIconHeaderBytes = 6;
constexpr int kIconEntryBytes = 16;
constexpr int kIconBitmapHeaderBytes = 40;

/// A row of a bitmap fills whole 32-bit words.
constexpr std::int64_t icon_row_bytes(std::int64_t width, int bits) {
  return (width * bits + 31) / 32 * 4;
}

std::vector<Page> scan_ico(const SharedReadContext& input);
std::unique_ptr<RowSink> write_ico(const WriteContext& to);

}  // namespace pixwind::codecs
