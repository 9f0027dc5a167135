#pragma once

#include "codecs/format.h"

/// HEIC and AVIF, which are HEVC and AV1 pictures in the same container. libheif does both.
namespace pixwind::codecs {

extern const Format kHeicFormat;
extern const Format kAvifFormat;

/// Whether the box that starts such a file lists `brand`.
bool has_heif_brand(std::string_view head, std::string_view brand);

std::vector<Page> scan_heif(const SharedReadContext& input, FileFormat format);
std::unique_ptr<RowSink> write_heif(const WriteContext& to);

}  // namespace pixwind::codecs
