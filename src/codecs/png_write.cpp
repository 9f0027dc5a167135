#include <algorithm>

#include "codecs/deflate.h"
#include "codecs/encoder.h"
#include "codecs/png_chunks.h"
#include "codecs/png_filters.h"
#include "codecs/samples.h"
#include "core/buffer.h"
#include "core/integers.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

/// Gathers rows into a batch of pieces, and filters and compresses the pieces in parallel, each
/// into an IDAT chunk. Pieces are cut by size, so the file does not depend on the thread count.
class PngEncoder final : public RowSink {
 public:
  explicit PngEncoder(const Destination& to)
      : to_(to),
        layout_(to.picture.layout),
        bilevel_(layout_.type == SampleType::Bit),
        level_(static_cast<int>(to.settings.defines.number("png:compression-level", 0, 9)
                                    .value_or(deflate_level(to.settings)))),
        row_bytes_(layout_.row_bytes()),
        piece_rows_(static_cast<int>(ceil_div(kPieceBytes, row_bytes_ + 1))),
        pieces_(std::min(ceil_div(layout_.height, piece_rows_),
                         to.settings.threads > 1 ? 4 * to.settings.threads : 1)),
        batch_rows_(std::min(layout_.height, static_cast<int>(pieces_.size()) * piece_rows_)),
        batch_((batch_rows_ + 1) * row_bytes_ + kPngRowSlack) {
    std::fill_n(batch_row(-1), row_bytes_, 0);
    write_header();
  }

  void write(const ImageView& rows) override {
    for (int y = 0; y < rows.layout.height; ++y) {
      const std::uint8_t* row = as_u8(rows.row(y));
      std::uint8_t* packed = batch_row(rows_waiting_++);
      if (bilevel_) {
        copy_bits(row, true, layout_.width, packed);
      } else if (layout_.type == SampleType::U16) {
        copy_big_endian(row, row_bytes_ / 2, packed);
      } else {
        std::copy_n(row, row_bytes_, packed);
      }
      if (rows_waiting_ == batch_rows_) write_batch();
    }
  }

  void finish() override {
    if (rows_waiting_ > 0) write_batch();
    Bytes checksum;
    append_integer(checksum, 4, Endian::Big, adler_);
    Bytes end;
    append_png_chunk(end, "IDAT", checksum);
    append_png_chunk(end, "IEND", {});
    to_.file.write(end);
  }

 private:
  // Fits a core's cache, and costs 0.1% in size against one piece for the whole picture.
  static constexpr std::size_t kPieceBytes = 256 << 10;

  // Trying the filters costs five times as much as applying one, and neighbouring rows agree.
  static constexpr int kRowsForEachChoice = 8;

  struct Piece {
    Bytes chunk;
    std::uint32_t adler = 0;
    std::size_t filtered_bytes = 0;
  };

  /// Row -1 is the last of the batch before.
  std::uint8_t* batch_row(int y) const { return batch_.as<std::uint8_t>() + (y + 1) * row_bytes_; }

  void write_header() {
    constexpr std::uint8_t kColourTypes[] = {0, 4, 2, 6};
    Bytes bytes(kPngSignature.begin(), kPngSignature.end());
    const std::size_t start = begin_png_chunk(bytes, "IHDR");
    append_integer(bytes, 4, Endian::Big, layout_.width);
    append_integer(bytes, 4, Endian::Big, layout_.height);
    bytes.push_back(sample_bits(layout_.type));
    bytes.push_back(kColourTypes[layout_.channels - 1]);
    append_integer(bytes, 3, Endian::Big, 0);  // deflate, filters by row, no interlace
    end_png_chunk(bytes, start);
    append_png_metadata(bytes, to_.picture.metadata);
    to_.file.write(bytes);
  }

  void write_batch() {
    const int count = ceil_div(rows_waiting_, piece_rows_);
    parallel_for(count, to_.settings.threads, [&](int index, int /*slot*/) { compress(index); });
    for (const Piece& piece : std::span(pieces_).first(count)) {
      to_.file.write(piece.chunk);
      adler_ = join_adlers(adler_, piece.adler, piece.filtered_bytes);
    }
    std::copy_n(batch_row(rows_waiting_ - 1), row_bytes_, batch_row(-1));
    rows_written_ += std::exchange(rows_waiting_, 0);
  }

  void compress(int index) {
    const int first = index * piece_rows_;
    const int count = std::min(piece_rows_, rows_waiting_ - first);
    Piece& piece = pieces_[index];
    piece.filtered_bytes = count * (row_bytes_ + 1);
    const Buffer buffer(piece.filtered_bytes + kPngRowSlack);
    const std::size_t pixel_bytes = layout_.pixel_bytes();
    PngFilter filter = PngFilter::None;
    for (int y = 0; y < count; ++y) {
      const PngRow row{batch_row(first + y), batch_row(first + y - 1), row_bytes_, pixel_bytes};
      std::uint8_t* line = buffer.as<std::uint8_t>() + y * (row_bytes_ + 1);
      if (y % kRowsForEachChoice == 0 && !bilevel_ && level_ > 0) {
        filter = choose_png_filter(row, line + 1);
      }
      line[0] = static_cast<std::uint8_t>(filter);
      apply_png_filter(filter, row, line + 1);
    }
    const ByteSpan filtered(buffer.as<std::uint8_t>(), piece.filtered_bytes);
    piece.adler = adler_of(filtered);
    piece.chunk.clear();
    begin_png_chunk(piece.chunk, "IDAT");
    if (rows_written_ + first == 0) append(piece.chunk, kZlibHeader);
    deflate_piece(filtered, level_, rows_written_ + first + count == layout_.height, piece.chunk);
    end_png_chunk(piece.chunk, 0);
  }

  const Destination& to_;
  const Layout layout_;
  const bool bilevel_;
  const int level_;
  const std::size_t row_bytes_;
  const int piece_rows_;
  std::vector<Piece> pieces_;
  const int batch_rows_;
  const Buffer batch_;
  int rows_waiting_ = 0;
  int rows_written_ = 0;
  std::uint32_t adler_ = 1;
};

}  // namespace

std::unique_ptr<RowSink> write_png(const Destination& to) {
  return std::make_unique<PngEncoder>(to);
}

}  // namespace pixwind::codecs
