#include <algorithm>
#include <cmath>

#include "codecs/bytes.h"
#include "codecs/encoder.h"
#include "codecs/jpeg_defines.h"
#include "core/band.h"
#include "core/fail.h"

namespace pixwind::codecs {
namespace {

constexpr std::size_t kLargestJpegSegment = 65533;

class JpegEncoder final : public RowSink, private JpegHandle<jpeg_compress_struct> {
 public:
  explicit JpegEncoder(const Destination& to) : to_(to), buffer_(64 << 10) {
    destination_.init_destination = [](j_compress_ptr file) { of(file).send(0); };
    destination_.empty_output_buffer = [](j_compress_ptr file) -> boolean {
      of(file).send(of(file).buffer_.size());
      return TRUE;
    };
    destination_.term_destination = [](j_compress_ptr file) {
      of(file).send(of(file).buffer_.size() - file->dest->free_in_buffer);
    };
    configure();
    call([&] { jpeg_start_compress(this, TRUE); });
    write_metadata(to.picture.metadata);
  }

  void write(const ImageView& rows) override {
    const int count = rows.layout.height;
    pointers_.resize(count);
    for (int y = 0; y < count; ++y) pointers_[y] = const_cast<JSAMPROW>(as_u8(rows.row(y)));
    call([&] { jpeg_write_scanlines(this, pointers_.data(), count); });
  }

  void finish() override {
    call([&] { jpeg_finish_compress(this); });
  }

 private:
  static JpegEncoder& of(j_compress_ptr file) { return *static_cast<JpegEncoder*>(file); }

  template <class Calls>
  void call(const Calls& calls) {
    if (!trap.run(calls)) to_.refuse(fmt::format("cannot encode a JPEG: {}", trap.message()));
  }

  void send(std::size_t bytes) {
    trap.shield([&] { to_.file.write(ByteSpan(buffer_).first(bytes)); });
    destination_.next_output_byte = buffer_.data();
    destination_.free_in_buffer = buffer_.size();
  }

  void configure() {
    const Layout& layout = to_.picture.layout;
    const Origin& origin = to_.picture.metadata.origin;
    const FileSettings& settings = to_.settings;
    // As in ImageMagick, a quality of 0 is none.
    const int quality = settings.quality > 0                ? settings.quality.value_or(0)
                        : origin.format == FileFormat::Jpeg ? origin.quality.value_or(92)
                                                            : 92;
    Subsampling subsampling =
        origin.subsampling.value_or(quality >= 90 ? Subsampling{1, 1} : Subsampling{2, 2});
    if (const auto text = settings.defines.text("jpeg:sampling-factor")) {
      subsampling = parse_subsampling(*text);
    }
    subsampling = settings.subsampling.value_or(subsampling);

    // ImageMagick changes transform at this quality, and the choice moves pixels by many levels.
    const J_DCT_METHOD method =
        jpeg_dct_method(settings.defines, quality <= 90 ? JDCT_IFAST : JDCT_ISLOW);

    // Fitted Huffman tables save 2% on most photographs, for twice the time and no streaming.
    const bool optimise = to_.flag("jpeg:optimize-coding").value_or(false);
    if (optimise || settings.interlace) {
      settings.limits.check_memory(2 * layout.row_bytes() * layout.height, to_.file.name());
    }
    call([&] {
      jpeg_create_compress(this);
      dest = &destination_;
      image_width = layout.width;
      image_height = layout.height;
      input_components = layout.channels;
      in_color_space = layout.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
      jpeg_set_defaults(this);
      jpeg_set_quality(this, quality, TRUE);
      if (layout.channels == 3) {
        comp_info[0].h_samp_factor = subsampling.x;
        comp_info[0].v_samp_factor = subsampling.y;
      }
      dct_method = method;
      optimize_coding = optimise ? TRUE : FALSE;
      if (settings.interlace) jpeg_simple_progression(this);
    });
    if (to_.picture.metadata.resolution) set_density(*to_.picture.metadata.resolution);
  }

  /// JFIF holds whole numbers, so 118.11 a centimetre is better written as 300 an inch.
  void set_density(Resolution resolution) {
    auto& [x, y, unit] = resolution;
    if (unit == ResolutionUnit::PerCentimetre && (x != std::round(x) || y != std::round(y))) {
      resolution = {x * 2.54, y * 2.54, ResolutionUnit::PerInch};
    }
    density_unit = unit == ResolutionUnit::None ? 0 : unit == ResolutionUnit::PerInch ? 1 : 2;
    X_density = static_cast<UINT16>(std::clamp(std::round(x), 1.0, 65535.0));
    Y_density = static_cast<UINT16>(std::clamp(std::round(y), 1.0, 65535.0));
  }

  void write_metadata(const Metadata& metadata) {
    write_whole(JPEG_APP0 + 1, kJpegExifLabel, metadata.exif, "EXIF block");
    write_whole(JPEG_APP0 + 1, kJpegXmpLabel, metadata.xmp, "XMP packet");
    if (metadata.icc.size() > 255 * (kLargestJpegSegment - kJpegIccLabel.size() - 2)) {
      to_.warn("the ICC profile is too large for a JPEG file, and was left out");
    } else if (!metadata.icc.empty()) {
      call([&] { jpeg_write_icc_profile(this, metadata.icc.data(), metadata.icc.size()); });
    }
    for (std::size_t at = 0; at < metadata.comment.size(); at += kLargestJpegSegment) {
      const ByteSpan piece =
          bytes_of(std::string_view(metadata.comment).substr(at, kLargestJpegSegment));
      call([&] { jpeg_write_marker(this, JPEG_COM, piece.data(), piece.size()); });
    }
  }

  void write_whole(int code, std::string_view label, ByteSpan contents, std::string_view what) {
    if (contents.empty()) return;
    if (label.size() + contents.size() > kLargestJpegSegment) {
      to_.warn(fmt::format("the {} is too large for a JPEG file, and was left out", what));
      return;
    }
    Bytes segment(label.begin(), label.end());
    append(segment, contents);
    call([&] { jpeg_write_marker(this, code, segment.data(), segment.size()); });
  }

  const Destination& to_;
  jpeg_destination_mgr destination_{};
  Bytes buffer_;
  std::vector<JSAMPROW> pointers_;
};

/// Holds the picture, and searches for the highest quality at which the file is small enough.
class JpegFitter final : public RowSink {
 public:
  JpegFitter(const Destination& to, std::int64_t most_bytes) : to_(to), most_bytes_(most_bytes) {
    const Layout& layout = to.picture.layout;
    to.settings.limits.check_memory(3 * layout.row_bytes() * layout.height, to.file.name());
    whole_ = Band::allocate(layout, {0, layout.height});
  }

  void write(const ImageView& rows) override {
    copy_rows(rows, whole_.view.rows(next_row_, rows.layout.height));
    next_row_ += rows.layout.height;
  }

  void finish() override {
    int low = 1;
    for (int high = to_.settings.quality.value_or(100); low < high;) {
      const int middle = (low + high + 1) / 2;
      Bytes trial;
      io::OutputFile memory(trial);
      encode(middle, memory, {});
      memory.size() <= most_bytes_ ? low = middle : high = middle - 1;
    }
    const std::int64_t before = to_.file.size();
    encode(low, to_.file, to_.settings.warn);
    if (to_.file.size() - before > most_bytes_) {
      to_.warn(fmt::format("takes {} bytes at the lowest quality, more than jpeg:extent",
                           to_.file.size() - before));
    }
  }

 private:
  void encode(int quality, io::OutputFile& file, std::function<void(const std::string&)> warn) {
    FileSettings settings = to_.settings;
    settings.quality = quality;
    settings.warn = std::move(warn);
    if (!to_.flag("jpeg:optimize-coding")) settings.defines.set("jpeg:optimize-coding", "true");
    const Destination to{file, to_.state, to_.format, to_.variant, settings, to_.picture};
    JpegEncoder encoder(to);
    encoder.write(whole_.view);
    encoder.finish();
  }

  const Destination& to_;
  std::int64_t most_bytes_;
  Band whole_;
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_jpeg(const Destination& to) {
  if (const std::optional<std::int64_t> bytes = jpeg_extent(to.settings.defines)) {
    return std::make_unique<JpegFitter>(to, *bytes);
  }
  return std::make_unique<JpegEncoder>(to);
}

}  // namespace pixwind::codecs
