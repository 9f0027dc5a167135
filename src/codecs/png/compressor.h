#pragma once

#include "codecs/common/bytes.h"
#include "codecs/encoder.h"
#include "core/buffer.h"

namespace pixwind::codecs {

/// The writer of a PNG's IDAT chunks. It gathers rows into a batch of pieces, and filters and
/// compresses the pieces in parallel, each into a chunk. Pieces are cut by size, so the file does
/// not depend on the thread count.
class PngCompressor {
 public:
  /// The picture, or one of the passes of an interlaced one.
  struct Pass {
    int rows;
    std::size_t row_bytes;
    std::size_t pixel_bytes;  ///< 0 for rows that no filter helps: packed bits, and indices.
    bool is_last;
  };

  explicit PngCompressor(const WriteContext& to);

  /// The pass before must have had all its rows.
  void begin(const Pass& pass);

  /// Where the next row is to be packed, before add_row() is called.
  std::uint8_t* row() const { return batch_row(rows_waiting_); }
  void add_row();

 private:
  struct Piece {
    Bytes chunk;
    std::uint32_t adler = 0;
    std::size_t filtered_bytes = 0;
  };

  /// Row -1 is the last of the batch before.
  std::uint8_t* batch_row(int y) const {
    return batch_.as<std::uint8_t>() + (y + 1) * pass_.row_bytes;
  }

  void write_batch();
  void compress(int index);
  void compress(int index, bool filters, Piece& piece) const;

  const WriteContext& to_;
  const int level_;
  bool has_begun_stream_ = false;
  std::uint32_t adler_ = 1;

  Pass pass_{};
  int piece_rows_ = 0;
  std::vector<Piece> pieces_;
  int batch_rows_ = 0;
  Buffer batch_;
  int rows_waiting_ = 0;
  int rows_left_ = 0;  // with those that wait
};

}  // namespace pixwind::codecs
