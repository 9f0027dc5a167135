#include "base/fail.h"
#include "codecs/jpeg/compressor.h"
#include "codecs/jpeg/defines.h"
#include "codecs/jpeg/format.h"
#include "codecs/jpeg/parallel/encoder.h"

namespace pixwind::codecs {
namespace {

// Fitted Huffman tables save about 2% of a photograph, and far more of a flat picture. They need
// its symbols in memory, so a larger picture streams instead. This is a little over 8 megapixels.
constexpr std::int64_t kMostFittedPixels = 1 << 23;

class ProgressiveJpegEncoder final : public RowSink {
 public:
  ProgressiveJpegEncoder(const WriteContext& to, const JpegCoding& coding)
      : compressor_(to, coding) {
    compressor_.start_file(0);
  }

  void write(const ImageView& rows) override { compressor_.write(rows); }
  void finish() override { compressor_.finish(); }

 private:
  JpegCompressor compressor_;
};

std::unique_ptr<RowSink> make_jpeg_encoder(const WriteContext& to) {
  const JpegCoding coding(to);
  const Layout& layout = to.picture.layout;
  const std::int64_t held_bytes = 2 * layout.row_bytes() * layout.height;
  const bool is_small = std::int64_t{layout.width} * layout.height <= kMostFittedPixels &&
                        held_bytes <= to.settings.limits.memory_bytes;
  if (!coding.progressive && !coding.fits_tables.value_or(is_small))
    return encode_jpeg_streaming(to, coding);
  to.settings.limits.check_memory(held_bytes, to.file.name());
  if (coding.progressive) return std::make_unique<ProgressiveJpegEncoder>(to, coding);
  return encode_jpeg_with_fitted_tables(to, coding);
}

/// Encodes on the host once it is given rows, unless a device has done that and gives it a scan.
class JpegSink final : public RowSink {
 public:
  explicit JpegSink(const WriteContext& to) : to_(to), coding_(to) {}

  void write(const ImageView& rows) override {
    if (!encoder_) encoder_ = make_jpeg_encoder(to_);
    encoder_->write(rows);
  }

  void finish() override { encoder_->finish(); }

  const jpeg::Encoding* jpeg_encoding() override {
    const Layout& layout = to_.picture.layout;
    if (coding_.progressive || coding_.method == JDCT_FLOAT || to_.picture.cmyk ||
        coding_.subsampling.x > 2 || coding_.subsampling.y > 2) {
      return nullptr;
    }
    const jpeg_compress_struct& settings = compressor_.emplace(to_, coding_).settings();
    encoding_.geometry = {layout.width, layout.height, layout.channels};
    encoding_.geometry.factors[0] = {coding_.subsampling.x, coding_.subsampling.y};
    encoding_.is_fast_dct = coding_.method == JDCT_IFAST;
    jpeg::EncodingTables standard;
    for (int i = 0; i < 2; ++i) {
      std::ranges::copy(settings.quant_tbl_ptrs[i]->quantval, encoding_.quantisers[i].begin());
      standard[i] = {huffman_table_of(*settings.dc_huff_tbl_ptrs[i]),
                     huffman_table_of(*settings.ac_huff_tbl_ptrs[i])};
    }
    if (coding_.fits_tables == false) encoding_.tables = standard;
    return &encoding_;
  }

  void finish_with(const jpeg::CodedScan& scan) override { compressor_.value().write_file(scan); }

 private:
  const WriteContext& to_;
  const JpegCoding coding_;
  std::unique_ptr<RowSink> encoder_;
  std::optional<JpegCompressor> compressor_;
  jpeg::Encoding encoding_;
};

/// Writes the picture at the highest quality at which the file is small enough.
void fit_jpeg(const WriteContext& to, const ImageView& picture, std::int64_t most_bytes) {
  const auto encode = [&](int quality, io::OutputFile& file, decltype(FileSettings::warn) warn) {
    FileSettings settings = to.settings;
    settings.quality = quality;
    settings.warn = std::move(warn);
    if (!to.flag("jpeg:optimize-coding")) settings.defines.set("jpeg:optimize-coding", "true");
    const WriteContext trial{file, to.state, to.format, to.variant, settings, to.picture};
    const std::unique_ptr<RowSink> encoder = make_jpeg_encoder(trial);
    encoder->write(picture);
    encoder->finish();
  };
  int low = 1;
  for (int high = to.settings.quality.value_or(100); low < high;) {
    const int middle = (low + high + 1) / 2;
    Bytes trial;
    io::OutputFile memory(trial);
    encode(middle, memory, {});
    memory.size() <= most_bytes ? low = middle : high = middle - 1;
  }
  const std::int64_t before = to.file.size();
  encode(low, to.file, to.settings.warn);
  if (to.file.size() - before > most_bytes) {
    to.warn(fmt::format("takes {} bytes at the lowest quality, more than jpeg:extent",
                        to.file.size() - before));
  }
}

}  // namespace

std::unique_ptr<RowSink> write_jpeg(const WriteContext& to) {
  if (const std::optional<std::int64_t> bytes = jpeg_extent(to.settings.defines)) {
    return hold_picture(
        to, 3, [&to, most = *bytes](const ImageView& picture) { fit_jpeg(to, picture, most); });
  }
  return std::make_unique<JpegSink>(to);
}

}  // namespace pixwind::codecs
