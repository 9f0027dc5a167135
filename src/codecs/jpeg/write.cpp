#include <algorithm>

#include "base/fail.h"
#include "codecs/common/bytes.h"
#include "codecs/jpeg/defines.h"
#include "codecs/jpeg/format.h"
#include "codecs/jpeg/segments.h"
#include "core/band.h"
#include "core/parallel.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

// Each piece starts a compressor anew, and costs a marker.
constexpr int kJpegPiecePixels = 64 << 10;

/// What the settings and the picture's origin ask of a compressor.
struct JpegCoding {
  explicit JpegCoding(const WriteContext& to) {
    const Origin& origin = to.picture.metadata.origin;
    const FileSettings& settings = to.settings;
    // As in ImageMagick, a quality of 0 is none.
    quality = settings.quality > 0                ? settings.quality.value_or(0)
              : origin.format == FileFormat::Jpeg ? origin.quality.value_or(92)
                                                  : 92;
    subsampling =
        origin.subsampling.value_or(quality >= 90 ? Subsampling{1, 1} : Subsampling{2, 2});
    if (const auto text = settings.defines.text("jpeg:sampling-factor")) {
      subsampling = parse_subsampling(*text);
    }
    subsampling = settings.subsampling.value_or(subsampling);
    if (to.picture.layout.channels != 3) subsampling = {1, 1};

    // ImageMagick changes transform at this quality, and the choice moves pixels by many levels.
    method = jpeg_dct_method(settings.defines, quality <= 90 ? JDCT_IFAST : JDCT_ISLOW);

    // Fitted Huffman tables save 2% on most photographs, for twice the time and no streaming.
    optimise = to.flag("jpeg:optimize-coding").value_or(false);
    progressive = settings.interlace;
  }

  /// Then libjpeg holds every coefficient.
  bool takes_passes() const { return optimise || progressive; }

  int quality;
  Subsampling subsampling;
  J_DCT_METHOD method;
  bool optimise;
  bool progressive;
};

/// A libjpeg compressor, which may make one file after another.
class JpegCompressor : private JpegHandle<jpeg_compress_struct> {
 public:
  JpegCompressor(const WriteContext& to, const JpegCoding& coding) : to_(to), buffer_(16 << 10) {
    destination_.init_destination = [](j_compress_ptr file) { of(file).rewind(); };
    destination_.empty_output_buffer = [](j_compress_ptr file) -> boolean {
      file->dest->free_in_buffer = 0;
      of(file).send();
      return TRUE;
    };
    destination_.term_destination = [](j_compress_ptr file) { of(file).send(); };
    progress_.progress_monitor = [](j_common_ptr file) {
      of(reinterpret_cast<j_compress_ptr>(file)).trap.shield(check_cancelled);
    };
    const Layout& layout = to.picture.layout;
    call([&] {
      jpeg_create_compress(this);
      dest = &destination_;
      progress = &progress_;
      image_width = layout.width;
      input_components = layout.channels;
      in_color_space = layout.channels == 1 ? JCS_GRAYSCALE : to.picture.cmyk ? JCS_CMYK : JCS_RGB;
      jpeg_set_defaults(this);
      if (to.picture.cmyk) {
        jpeg_set_colorspace(this, JCS_YCCK);
        comp_info[3].h_samp_factor = comp_info[3].v_samp_factor = 1;
      }
      write_JFIF_header = FALSE;  // it is among the metadata's segments
      jpeg_set_quality(this, coding.quality, TRUE);
      comp_info[0].h_samp_factor = coding.subsampling.x;
      comp_info[0].v_samp_factor = coding.subsampling.y;
      dct_method = coding.method;
      optimize_coding = coding.optimise ? TRUE : FALSE;
      if (coding.progressive) jpeg_simple_progression(this);
    });
  }

  /// Starts the destination's file, and writes all that comes before the first row's data.
  void start_file(int mcus_between_restarts) {
    consumer_ = [this](ByteSpan bytes) { to_.file.write(bytes); };
    image_height = to_.picture.layout.height;
    restart_interval = mcus_between_restarts;
    call([&] {
      jpeg_start_compress(this, TRUE);
      send();
    });
    to_.file.write(jpeg_metadata_segments(to_));
    call([&] {
      jpeg_write_scanlines(this, nullptr, 0);
      send();
    });
  }

  void write(const ImageView& rows) {
    const int count = rows.layout.height;
    pointers_.resize(count);
    for (int y = 0; y < count; ++y) pointers_[y] = const_cast<JSAMPROW>(as_u8(rows.row(y)));
    call([&] { jpeg_write_scanlines(this, pointers_.data(), count); });
  }

  void finish() {
    call([&] { jpeg_finish_compress(this); });
  }

  /// Puts into `bytes` what follows the header in a file of these rows alone.
  void code_alone(const ImageView& rows, Bytes& bytes) {
    bytes.clear();
    consumer_ = [&bytes](ByteSpan more) { append(bytes, more); };
    image_height = rows.layout.height;
    call([&] {
      jpeg_start_compress(this, FALSE);
      jpeg_write_scanlines(this, nullptr, 0);
    });
    rewind();
    write(rows);
    finish();
  }

 private:
  static JpegCompressor& of(j_compress_ptr file) { return *static_cast<JpegCompressor*>(file); }

  template <class Calls>
  void call(const Calls& calls) {
    if (!trap.run(calls)) to_.refuse(fmt::format("cannot encode a JPEG: {}", trap.message()));
  }

  void send() {
    trap.shield([&] { consumer_(ByteSpan(buffer_).first(buffer_.size() - dest->free_in_buffer)); });
    rewind();
  }

  void rewind() {
    destination_.next_output_byte = buffer_.data();
    destination_.free_in_buffer = buffer_.size();
  }

  const WriteContext& to_;
  jpeg_destination_mgr destination_{};
  jpeg_progress_mgr progress_{};
  Bytes buffer_;
  std::function<void(ByteSpan)> consumer_;
  std::vector<JSAMPROW> pointers_;
};

class SerialJpegEncoder final : public RowSink {
 public:
  SerialJpegEncoder(const WriteContext& to, const JpegCoding& coding) : compressor_(to, coding) {
    const Layout& layout = to.picture.layout;
    if (coding.takes_passes()) {
      to.settings.limits.check_memory(2 * layout.row_bytes() * layout.height, to.file.name());
    }
    compressor_.start_file(0);
  }

  void write(const ImageView& rows) override { compressor_.write(rows); }
  void finish() override { compressor_.finish(); }

 private:
  JpegCompressor compressor_;
};

/// Codes pieces of the picture apart, and joins them with restart markers, which change no pixel.
/// Pieces are cut by size, so the file does not depend on the thread count.
class ParallelJpegEncoder final : public RowSink {
 public:
  ParallelJpegEncoder(const WriteContext& to, const JpegCoding& coding)
      : to_(to), coding_(coding), compressors_(to.settings.threads) {
    const Layout& layout = to.picture.layout;
    const int mcu_width = DCTSIZE * coding.subsampling.x;
    const int mcu_height = DCTSIZE * coding.subsampling.y;
    const int mcu_columns = ceil_div(layout.width, mcu_width);
    const int mcu_rows = ceil_div(kJpegPiecePixels, mcu_columns * mcu_width * mcu_height);
    JpegCompressor(to, coding).start_file(mcu_rows * mcu_columns);
    piece_rows_ = mcu_rows * mcu_height;
    partial_ = Band::allocate(layout, {0, piece_rows_});
  }

  void write(const ImageView& rows) override {
    std::vector<ImageView> pieces;
    int y = 0;
    if (partial_rows_ > 0) {
      y = gather(rows);
      if (partial_rows_ < piece_rows_) return;
      pieces.emplace_back(partial_.view);
      partial_rows_ = 0;
    }
    for (; y + piece_rows_ <= rows.layout.height; y += piece_rows_) {
      pieces.push_back(rows.rows(y, piece_rows_));
    }
    write_pieces(pieces);
    gather(rows.rows(y, rows.layout.height - y));
  }

  void finish() override {
    if (partial_rows_ > 0) write_pieces({partial_.view.rows(0, partial_rows_)});
    write_marker(JPEG_EOI);
  }

 private:
  /// Returns the number of rows that the partial piece had room for.
  int gather(const ImageView& rows) {
    const int count = std::min(rows.layout.height, piece_rows_ - partial_rows_);
    copy_rows(rows.rows(0, count), partial_.view.rows(partial_rows_, count));
    partial_rows_ += count;
    return count;
  }

  void write_pieces(const std::vector<ImageView>& pieces) {
    coded_.resize(std::max(coded_.size(), pieces.size()));
    parallel_for(static_cast<int>(pieces.size()), to_.settings.threads, [&](int index, int slot) {
      if (!compressors_[slot]) compressors_[slot] = std::make_unique<JpegCompressor>(to_, coding_);
      compressors_[slot]->code_alone(pieces[index], coded_[index]);
    });
    for (const Bytes& bytes : std::span(coded_).first(pieces.size())) {
      if (pieces_written_ > 0) write_marker(JPEG_RST0 + (pieces_written_ - 1) % 8);
      to_.file.write(ByteSpan(bytes).first(bytes.size() - 2));  // without its end marker
      ++pieces_written_;
    }
  }

  void write_marker(std::uint8_t code) { to_.file.write(std::array<std::uint8_t, 2>{0xff, code}); }

  const WriteContext& to_;
  const JpegCoding coding_;
  std::vector<std::unique_ptr<JpegCompressor>> compressors_;  // for each of parallel_for's slots
  int piece_rows_;
  Band partial_;
  int partial_rows_ = 0;
  std::vector<Bytes> coded_;
  int pieces_written_ = 0;
};

std::unique_ptr<RowSink> make_jpeg_encoder(const WriteContext& to) {
  const JpegCoding coding(to);
  const Layout& layout = to.picture.layout;
  // A smaller picture takes a few milliseconds, and its file is better off without the markers.
  const bool is_large = std::int64_t{layout.width} * layout.height > 16 * kJpegPiecePixels;
  if (is_large && !coding.takes_passes()) return std::make_unique<ParallelJpegEncoder>(to, coding);
  return std::make_unique<SerialJpegEncoder>(to, coding);
}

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
  return make_jpeg_encoder(to);
}

}  // namespace pixwind::codecs
