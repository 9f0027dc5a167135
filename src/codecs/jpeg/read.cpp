#include <algorithm>

#include "codecs/jpeg/decompressor.h"
#include "codecs/jpeg/format.h"
#include "codecs/jpeg/frame.h"
#include "codecs/jpeg/parallel/rows.h"
#include "codecs/jpeg/quality.h"
#include "codecs/jpeg/segment_reader.h"
#include "codecs/metadata/exif.h"
#include "codecs/metadata/icc.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

class JpegDecoder final : public Decoder {
 public:
  JpegDecoder(const ReadContext& input, const Layout& layout, const Bytes& cmyk_profile)
      : input_(input), file_(input, nullptr), used_{{0, layout.width}, {0, layout.height}} {
    input.check_unchanged(file_.layout() == layout);
    if (file_.num_components == 4 && layout.channels == 3) {
      cmyk_ = SrgbConverter::from_cmyk(cmyk_profile, SampleType::U8, false);
      if (!cmyk_profile.empty() && !cmyk_->uses_profile()) {
        input.warn("its CMYK profile is damaged, and was ignored");
      }
    }
    if (!file_.progressive_mode) start();
    parallel_ = open_jpeg_rows(input, file_);
  }

  void use_only(const Rect& used) override {
    used_ = used;
    if (parallel_) parallel_->use_only(used);
  }

  void read(int y, const MutableImageView& rows) override {
    if (cmyk_) {
      read_cmyk(*cmyk_, y, rows);
    } else {
      decode(y, rows);
    }
    // Once the picture is whole, whatever is wrong with the file's tail is only worth a warning.
    const bool bad_tail = file_.output_scanline == file_.output_height &&
                          !file_.trap.run([&] { jpeg_finish_decompress(&file_); });
    if (file_.errors.num_warnings > 0) warn_once(file_.warning);
    if (bad_tail) warn_once(file_.trap.message());
  }

 private:
  /// For a progressive file, this decodes and holds every coefficient.
  void start() {
    if (!std::exchange(started_, true)) file_.call([&] { jpeg_start_decompress(&file_); });
  }

  void decode(int y, const MutableImageView& rows) {
    if (parallel_) {
      if (parallel_->read(y, rows)) return;
      // What a flawed file gives, and what is said of it, is left to libjpeg, from the top.
      parallel_.reset();
      for (int passed = 0; passed < y; ++passed) decode_serially(rows.rows(0, 1));
    }
    decode_serially(rows);
  }

  void decode_serially(const MutableImageView& rows) {
    start();
    const int count = rows.layout.height;
    pointers_.resize(count);
    for (int y = 0; y < count; ++y) pointers_[y] = as_u8(rows.row(y));
    file_.call([&] {
      for (int y = 0; y < count;) y += jpeg_read_scanlines(&file_, &pointers_[y], count - y);
    });
  }

  void read_cmyk(const SrgbConverter& converter, int first, const MutableImageView& rows) {
    constexpr int kBandRows = 64;
    const int width = rows.layout.width;
    for (int top = 0; top < rows.layout.height; top += kBandRows) {
      const Layout band{width, std::min(kBandRows, rows.layout.height - top), 4, SampleType::U8};
      inks_.resize(band.row_bytes() * band.height);
      const MutableImageView inks(inks_.data(), band);
      decode(first + top, inks);
      parallel_for(band.height, input_.settings.threads, [&](int y, int /*slot*/) {
        if (first + top + y < used_.y.begin || first + top + y >= used_.y.end) return;
        // Photoshop stores the inks inverted, and other writers follow it, marker or no marker.
        for (std::byte& ink : std::span(inks.row(y), band.row_bytes())) ink = ~ink;
        converter.convert(inks.row(y), rows.row(top + y), width);
      });
    }
  }

  void warn_once(const char* fault) {
    if (!std::exchange(warned_, true)) input_.warn(fault);
  }

  const ReadContext& input_;
  JpegFile file_;
  Rect used_;
  std::unique_ptr<JpegRows> parallel_;
  std::optional<SrgbConverter> cmyk_;
  std::vector<JSAMPROW> pointers_;
  Bytes inks_;
  bool started_ = false;
  bool warned_ = false;
};

Origin origin_of_jpeg(const JpegFile& file) {
  Origin origin{FileFormat::Jpeg,
                file.num_components == 1   ? ColourSpace::Gray
                : file.num_components == 3 ? ColourSpace::Rgb
                                           : ColourSpace::Cmyk,
                Compression::Jpeg, estimate_jpeg_quality(file)};
  if (file.num_components >= 3) {
    const jpeg_component_info* planes = file.comp_info;
    const Subsampling ratio{std::max(planes[0].h_samp_factor / planes[1].h_samp_factor, 1),
                            std::max(planes[0].v_samp_factor / planes[1].v_samp_factor, 1)};
    if (ratio.x * ratio.y <= 8) origin.subsampling = ratio;
  }
  return origin;
}

}  // namespace

std::vector<Page> scan_jpeg(const SharedReadContext& input) {
  Page page;
  Metadata& metadata = page.info.metadata;
  JpegSegmentReader segments(*input, page);
  const JpegFile file(*input, &segments);
  segments.finish();
  page.info.layout = file.layout();
  metadata.palette_class = file.num_components == 1;
  metadata.origin = origin_of_jpeg(file);
  if (file.saw_JFIF_marker && !metadata.resolution) {
    set_resolution(metadata,
                   {static_cast<double>(file.X_density), static_cast<double>(file.Y_density),
                    file.density_unit == 1   ? ResolutionUnit::PerInch
                    : file.density_unit == 2 ? ResolutionUnit::PerCentimetre
                                             : ResolutionUnit::None});
  }
  Bytes cmyk_profile;
  page.info.cmyk = page.info.layout.channels == 4;
  if (file.num_components == 4 && !page.info.cmyk) cmyk_profile.swap(metadata.icc);
  page.jpeg_frame = jpeg_frame_of(file, input);
  page.start = [input, cmyk_profile](const PictureInfo& info) {
    return std::make_unique<JpegDecoder>(*input, info.layout, cmyk_profile);
  };
  return {std::move(page)};
}

}  // namespace pixwind::codecs
