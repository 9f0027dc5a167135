#pragma once

#include <optional>

#include "codecs/decoder.h"
#include "core/buffer.h"

namespace pixwind::codecs {

/// The compressed stream that a PNG's IDAT chunks hold, with their checksums checked.
class PngData {
 public:
  /// `first_chunk` is the position of the first of them.
  PngData(const ReadContext& input, std::int64_t first_chunk);

  /// Once this is false, only finish_chunk() may follow.
  bool has_more();

  /// Never empty, and valid until the next call.
  ByteSpan next(std::size_t most);

  /// Passes the rest of the chunk that it is in.
  void finish_chunk();

  /// Passes all the chunks, and says whether they are whole and another kind follows.
  bool is_sound();

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  bool start_chunk();
  std::uint32_t read_word();

  const ReadContext& input_;
  io::Reader reader_;
  std::size_t chunk_left_ = 0;
  std::optional<std::uint32_t> chunk_crc_;  // so far; nothing between chunks
};

/// The packed rows of a PNG that is not interlaced, through ISA-L and our own filters: more than
/// twice as fast as libpng with zlib. One thread inflates while another unfilters.
class PngRows {
 public:
  PngRows(const ReadContext& input, std::int64_t first_chunk, int height, std::size_t row_bytes,
          std::size_t pixel_bytes);

  /// Valid until the next call.
  const std::uint8_t* next();

 private:
  struct Batch {
    Buffer bytes;
    int rows = 0;
  };

  void advance();
  void inflate(Batch& batch);
  void finish_stream();
  void inflate_some();
  void feed();
  std::uint8_t* row(int y) const { return rows_.as<std::uint8_t>() + (y + 1) * stride_; }

  PngData data_;
  Buffer inflater_;
  const int threads_;
  const std::size_t row_bytes_;
  const std::size_t pixel_bytes_;
  const std::size_t stride_;
  const int batch_rows_;
  int rows_to_inflate_;
  Batch filtered_;
  Batch inflated_;  // the one after it
  Buffer rows_;     // those of filtered_, from the last one before them
  int next_row_ = 0;
};

}  // namespace pixwind::codecs
