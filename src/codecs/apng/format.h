#pragma once

#include "codecs/format.h"

/// Animated PNG. Each frame is a PNG's compressed pixels, so the PNG reader and writer do that
/// part.
namespace pixwind::codecs {

extern const Format kApngFormat;

/// The frames of a PNG that has several, each the whole canvas; otherwise nothing.
std::vector<Page> scan_apng(const SharedReadContext& input);

std::unique_ptr<RowSink> write_apng(const WriteContext& to);

struct PngChunkPlace {
  std::string type;
  std::int64_t data = 0;  ///< Its position in the file.
  std::uint32_t size = 0;
};

/// Moves to the data of the chunk that starts at `position`, and moves that past the chunk. Nothing
/// if the file holds no whole chunk there.
std::optional<PngChunkPlace> next_png_chunk(io::Reader& reader, std::int64_t& position);

}  // namespace pixwind::codecs
