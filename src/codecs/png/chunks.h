#pragma once

#include "codecs/decoder.h"

/// PNG's chunks, and the metadata in them.
namespace pixwind::codecs {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

constexpr std::string_view kPngXmpKeyword = "XML:com.adobe.xmp";

/// gAMA and cHRM hold their numbers in these parts.
constexpr double kPngFractionScale = 100'000;

/// Walks the whole file, since metadata may follow the pixels and is needed before them.
Metadata read_png_metadata(const ReadContext& input);

void append_png_metadata(Bytes& to, const Metadata& metadata);

/// Starts a chunk, and returns where: end_png_chunk() takes that once the data has been appended.
std::size_t begin_png_chunk(Bytes& to, std::string_view type);
void end_png_chunk(Bytes& to, std::size_t start);

void append_png_chunk(Bytes& to, std::string_view type, ByteSpan data);

}  // namespace pixwind::codecs
