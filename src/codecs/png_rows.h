#pragma once

#include <optional>

#include "codecs/decoder.h"
#include "core/buffer.h"

namespace pixwind::codecs {

/// The packed rows of a PNG that is not interlaced, through ISA-L and our own filters: more than
/// twice as fast as libpng with zlib.
class PngRows {
 public:
  /// `first_chunk` is the position of the first IDAT chunk.
  PngRows(const Input& input, std::int64_t first_chunk, int height, std::size_t row_bytes,
          std::size_t pixel_bytes);

  /// Valid until the next call.
  const std::uint8_t* next();

 private:
  void inflate_batch();
  ByteSpan next_compressed(std::size_t most);
  void finish_chunk();
  std::uint32_t read_word();
  [[noreturn]] void refuse(std::string_view cause) const;

  const Input& input_;
  io::Reader reader_;
  std::size_t chunk_left_ = 0;
  std::optional<std::uint32_t> chunk_crc_;  // so far; nothing between chunks
  Buffer inflater_;

  const std::size_t row_bytes_;
  const std::size_t pixel_bytes_;
  int rows_to_inflate_;
  Bytes batch_;
  ByteSpan filtered_;  // the rows of batch_ that are still to come
  Bytes row_;
  Bytes above_;
};

}  // namespace pixwind::codecs
