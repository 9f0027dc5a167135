#include "codecs/jpeg/parallel/encoder.h"

#include "codecs/jpeg/parallel/recoder.h"
#include "core/band.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

// Each piece starts a compressor anew, which takes about as long as coding 3,000 pixels.
constexpr int kJpegPiecePixels = 64 << 10;

/// Cuts the rows into pieces of whole MCUs, and codes each alone.
class PiecewiseJpegEncoder : public RowSink {
 public:
  PiecewiseJpegEncoder(const WriteContext& to, const JpegCoding& coding)
      : to_(to), coding_(coding), compressors_(to.settings.threads) {
    const int mcu_width = DCTSIZE * coding.subsampling.x;
    const int mcu_height = DCTSIZE * coding.subsampling.y;
    const int mcu_columns = ceil_div(to.picture.layout.width, mcu_width);
    const int mcu_rows = ceil_div(kJpegPiecePixels, mcu_columns * mcu_width * mcu_height);
    piece_mcus_ = mcu_rows * mcu_columns;
    piece_rows_ = mcu_rows * mcu_height;
  }

  void write(const ImageView& rows) final {
    const int count = rows.layout.height;
    const bool is_last = (rows_given_ += count) == to_.picture.layout.height;
    std::vector<ImageView> pieces;
    int y = 0;
    if (partial_rows_ > 0) {
      y = gather(rows);
      if (partial_rows_ < piece_rows_ && !is_last) return;
      pieces.emplace_back(partial_.view.rows(0, std::exchange(partial_rows_, 0)));
    }
    while (y + piece_rows_ <= count || (is_last && y < count)) {
      pieces.push_back(rows.rows(y, std::min(piece_rows_, count - y)));
      y += pieces.back().layout.height;
    }
    take_pieces(pieces);
    if (y < count) gather(rows.rows(y, count - y));
  }

 protected:
  virtual void take_pieces(std::span<const ImageView> pieces) = 0;

  /// The one for a slot of parallel_for.
  JpegCompressor& compressor(int slot) {
    if (!compressors_[slot]) compressors_[slot] = std::make_unique<JpegCompressor>(to_, coding_);
    return *compressors_[slot];
  }

  const WriteContext& to_;
  int piece_mcus_;
  int pieces_taken_ = 0;

 private:
  /// Returns the number of rows that the partial piece had room for.
  int gather(const ImageView& rows) {
    if (partial_.rows.empty()) partial_ = Band::allocate(to_.picture.layout, {0, piece_rows_});
    const int count = std::min(rows.layout.height, piece_rows_ - partial_rows_);
    copy_rows(rows.rows(0, count), partial_.view.rows(partial_rows_, count));
    partial_rows_ += count;
    return count;
  }

  const JpegCoding coding_;
  std::vector<std::unique_ptr<JpegCompressor>> compressors_;
  int piece_rows_;
  int rows_given_ = 0;
  Band partial_;
  int partial_rows_ = 0;
};

class StreamingJpegEncoder final : public PiecewiseJpegEncoder {
 public:
  StreamingJpegEncoder(const WriteContext& to, const JpegCoding& coding)
      : PiecewiseJpegEncoder(to, coding) {
    JpegCompressor(to, coding).start_file(piece_mcus_);
  }

  void finish() override { write_marker(JPEG_EOI); }

 private:
  void take_pieces(std::span<const ImageView> pieces) override {
    coded_.resize(std::max(coded_.size(), pieces.size()));
    parallel_for(static_cast<int>(pieces.size()), to_.settings.threads, [&](int index, int slot) {
      compressor(slot).code_alone(pieces[index], coded_[index]);
    });
    for (const Bytes& bytes : std::span(coded_).first(pieces.size())) {
      if (pieces_taken_ > 0) write_marker(JPEG_RST0 + (pieces_taken_ - 1) % 8);
      to_.file.write(bytes);
      ++pieces_taken_;
    }
  }

  void write_marker(std::uint8_t code) { to_.file.write(std::array<std::uint8_t, 2>{0xff, code}); }

  std::vector<Bytes> coded_;
};

class FittingJpegEncoder final : public PiecewiseJpegEncoder {
 public:
  FittingJpegEncoder(const WriteContext& to, const JpegCoding& coding)
      : PiecewiseJpegEncoder(to, coding), recoder_(compressor(0).settings()) {}

  void finish() override { compressor(0).write_file(recoder_.join(to_.settings.threads)); }

 private:
  void take_pieces(std::span<const ImageView> pieces) override {
    const int first = pieces_taken_;
    recoder_.resize(pieces_taken_ += static_cast<int>(pieces.size()));
    parallel_for(static_cast<int>(pieces.size()), to_.settings.threads, [&](int index, int slot) {
      Bytes coded;
      compressor(slot).code_alone(pieces[index], coded);
      recoder_.take(first + index, coded, pieces[index].layout.height);
    });
  }

  JpegRecoder recoder_;
};

}  // namespace

std::unique_ptr<RowSink> encode_jpeg_with_fitted_tables(const WriteContext& to,
                                                        const JpegCoding& coding) {
  return std::make_unique<FittingJpegEncoder>(to, coding);
}

std::unique_ptr<RowSink> encode_jpeg_streaming(const WriteContext& to, const JpegCoding& coding) {
  return std::make_unique<StreamingJpegEncoder>(to, coding);
}

}  // namespace pixwind::codecs
