#include "codecs/png/compressor.h"

#include <algorithm>

#include "base/integers.h"
#include "codecs/common/deflate.h"
#include "codecs/png/chunks.h"
#include "codecs/png/filters.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

// Fits a core's cache, and costs 0.1% in size against one piece for the whole picture.
constexpr std::size_t kPngPieceBytes = 256 << 10;

// Trying the filters costs five times as much as applying one, and neighbouring rows mostly agree.
// So a large picture tries them only on some rows, which costs a screenshot some 6% of its size.
constexpr int kRowsForEachChoice = 8;
constexpr std::size_t kMostBytesToChooseEachRow = 2 << 20;

}  // namespace

PngCompressor::PngCompressor(const WriteContext& to)
    : to_(to),
      level_(static_cast<int>(to.settings.defines.number("png:compression-level", 0, 9)
                                  .value_or(deflate_level(to.settings)))) {}

void PngCompressor::begin(const Pass& pass) {
  const int threads = to_.settings.threads;
  pass_ = pass;
  rows_left_ = pass.rows;
  piece_rows_ = static_cast<int>(ceil_div(kPngPieceBytes, pass.row_bytes + 1));
  pieces_.resize(std::min(ceil_div(pass.rows, piece_rows_), threads > 1 ? 4 * threads : 1));
  batch_rows_ = std::min(pass.rows, static_cast<int>(pieces_.size()) * piece_rows_);
  batch_.reserve((batch_rows_ + 1) * pass.row_bytes + kPngRowSlack);
  std::fill_n(batch_row(-1), pass.row_bytes, 0);
}

void PngCompressor::add_row() {
  if (++rows_waiting_ == std::min(batch_rows_, rows_left_)) write_batch();
}

void PngCompressor::write_batch() {
  const int count = ceil_div(rows_waiting_, piece_rows_);
  parallel_for(count, to_.settings.threads, [&](int index, int /*slot*/) { compress(index); });
  for (const Piece& piece : std::span(pieces_).first(count)) {
    to_.file.write(piece.chunk);
    adler_ = join_adlers(adler_, piece.adler, piece.filtered_bytes);
  }
  has_begun_stream_ = true;
  std::copy_n(batch_row(rows_waiting_ - 1), pass_.row_bytes, batch_row(-1));
  rows_left_ -= std::exchange(rows_waiting_, 0);
  if (rows_left_ > 0 || !pass_.is_last) return;
  Bytes checksum;
  append_integer(checksum, 4, Endian::Big, adler_);
  Bytes chunk;
  append_png_chunk(chunk, "IDAT", checksum);
  to_.file.write(chunk);
}

void PngCompressor::compress(int index) {
  Piece& piece = pieces_[index];
  compress(index, pass_.pixel_bytes > 0 && level_ > 0, piece);
  // Text and flat colours repeat exactly, and filters can hide that from deflate.
  constexpr double kMostForGraphics = 0.12;  // of the rows' size; photographs keep more
  if (pass_.pixel_bytes == 0 || level_ <= kFastDeflate ||
      static_cast<double>(piece.chunk.size()) >
          kMostForGraphics * static_cast<double>(piece.filtered_bytes))
    return;
  Piece plain;
  compress(index, false, plain);
  if (plain.chunk.size() < piece.chunk.size()) piece = std::move(plain);
}

void PngCompressor::compress(int index, bool filters, Piece& piece) const {
  const int first = index * piece_rows_;
  const int count = std::min(piece_rows_, rows_waiting_ - first);
  piece.filtered_bytes = count * (pass_.row_bytes + 1);
  const Buffer buffer(piece.filtered_bytes + kPngRowSlack);
  const bool chooses_each_row =
      level_ > kUsualDeflate + 1 || pass_.rows * pass_.row_bytes <= kMostBytesToChooseEachRow;
  PngFilter filter = PngFilter::None;
  for (int y = 0; y < count; ++y) {
    const PngRow row{batch_row(first + y), batch_row(first + y - 1), pass_.row_bytes,
                     pass_.pixel_bytes};
    std::uint8_t* line = buffer.as<std::uint8_t>() + y * (pass_.row_bytes + 1);
    if ((chooses_each_row || y % kRowsForEachChoice == 0) && filters) {
      filter = choose_png_filter(row, line + 1);
    }
    line[0] = static_cast<std::uint8_t>(filter);
    apply_png_filter(filter, row, line + 1);
  }
  const ByteSpan filtered(buffer.as<std::uint8_t>(), piece.filtered_bytes);
  piece.adler = adler_of(filtered);
  piece.chunk.clear();
  begin_png_chunk(piece.chunk, "IDAT");
  if (!has_begun_stream_ && index == 0) append(piece.chunk, kZlibHeader);
  deflate_piece(filtered, level_, pass_.is_last && first + count == rows_left_, piece.chunk);
  end_png_chunk(piece.chunk, 0);
}

}  // namespace pixwind::codecs
