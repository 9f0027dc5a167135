#include <algorithm>
#include <bit>

#include "codecs/jp2/format.h"
#include "codecs/jp2/library.h"

namespace pixwind::codecs {
namespace {

/// As in ImageMagick, a quality is a PSNR in decibels, and without one nothing is lost.
opj_cparameters_t jp2_parameters(const OpenJpegLibrary& opj, const WriteContext& to) {
  const Layout& layout = to.picture.layout;
  const Defines& defines = to.settings.defines;
  opj_cparameters_t parameters;
  opj.opj_set_default_encoder_parameters(&parameters);
  const int most_resolutions =
      std::bit_width(static_cast<unsigned>(std::min(layout.width, layout.height)));
  parameters.numresolution = std::min(
      most_resolutions,
      static_cast<int>(
          defines.number("jp2:number-resolutions", 1, 32).value_or(parameters.numresolution)));
  parameters.tcp_mct = layout.channels >= 3 ? 1 : 0;
  parameters.tcp_numlayers = 1;
  const double decibels =
      defines.number("jp2:quality", 0, 100).value_or(to.settings.quality.value_or(100));
  const std::optional<double> ratio = defines.number("jp2:rate", 0, 1e6);
  if (ratio || decibels == 100) {
    parameters.cp_disto_alloc = 1;
    parameters.tcp_rates[0] = static_cast<float>(ratio.value_or(0));
  } else {
    parameters.cp_fixed_quality = 1;
    parameters.tcp_distoratio[0] = static_cast<float>(decibels);
  }
  return parameters;
}

/// Gathers the rows in OpenJPEG's planes.
class Jp2Encoder final : public RowSink {
 public:
  explicit Jp2Encoder(const WriteContext& to)
      : to_(to),
        is_bare_(to.variant == "j2k" || to.variant == "j2c" || to.variant == "jpc"),
        file_({}, is_bare_ ? OPJ_CODEC_J2K : OPJ_CODEC_JP2, to.file.name()) {
    const Layout& layout = to.picture.layout;
    to.settings.limits.check_memory(
        std::int64_t{12} * layout.channels * layout.width * layout.height, to.file.name());
    opj_image_cmptparm_t plane{};
    plane.dx = plane.dy = 1;
    plane.w = layout.width;
    plane.h = layout.height;
    plane.prec = sample_bits(layout.type);
    std::vector planes(layout.channels, plane);
    image_ = owned(
        file_.library.opj_image_create(layout.channels, planes.data(),
                                       layout.channels < 3 ? OPJ_CLRSPC_GRAY : OPJ_CLRSPC_SRGB),
        file_.library.opj_image_destroy);
    image_->x1 = layout.width;
    image_->y1 = layout.height;
    image_->comps[layout.channels - 1].alpha = layout.has_alpha() ? 1 : 0;
  }

  void write(const ImageView& rows) override {
    const Layout& layout = rows.layout;
    for (int y = 0; y < layout.height; ++y, next_ += layout.width) {
      for (int c = 0; c < layout.channels; ++c) {
        OPJ_INT32* const plane = image_->comps[c].data + next_;
        for (int x = 0, at = c; x < layout.width; ++x, at += layout.channels) {
          plane[x] = layout.type == SampleType::U8
                         ? as_u8(rows.row(y))[at]
                         : reinterpret_cast<const std::uint16_t*>(rows.row(y))[at];
        }
      }
    }
  }

  void finish() override {
    const OpenJpegLibrary& opj = file_.library;
    opj_cparameters_t parameters = jp2_parameters(opj, to_);
    file_.check(opj.opj_setup_encoder(file_.codec(), &parameters, image_.get()));
    if (to_.settings.threads > 1) opj.opj_codec_set_threads(file_.codec(), to_.settings.threads);
    file_.check(opj.opj_start_compress(file_.codec(), image_.get(), file_.stream()));
    file_.check(opj.opj_encode(file_.codec(), file_.stream()));
    file_.check(opj.opj_end_compress(file_.codec(), file_.stream()));
    const Bytes& profile = to_.picture.metadata.icc;
    if (is_bare_ && !profile.empty()) to_.warn("a bare code stream holds no ICC profile");
    to_.file.write(is_bare_ || profile.empty() ? file_.file()
                                               : with_profile(file_.file(), profile));
  }

 private:
  /// OpenJPEG marks a profile but leaves it out, so it takes the place of the colour space's
  /// number here. That lies in the colr box, which lies in the jp2h box.
  static Bytes with_profile(const Bytes& file, const Bytes& profile) {
    constexpr std::size_t kMethod = 8;
    constexpr std::size_t kNumber = 11;
    constexpr std::size_t kNumberBytes = 4;
    const std::size_t header = text_of(file).find("jp2h") - 4;
    const std::size_t colour = text_of(file).find("colr", header) - 4;
    Bytes changed(file.data(), &file[colour + kNumber]);
    append(changed, profile);
    append(changed, ByteSpan(file).subspan(colour + kNumber + kNumberBytes));
    changed[colour + kMethod] = 2;
    for (const std::size_t box : {header, colour}) {
      store_integer(&changed[box], 4, Endian::Big,
                    load_integer(&file[box], 4, Endian::Big) + profile.size() - kNumberBytes);
    }
    return changed;
  }

  const WriteContext& to_;
  const bool is_bare_;
  OpenJpegCodec file_;
  std::shared_ptr<opj_image_t> image_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_jp2(const WriteContext& to) {
  return std::make_unique<Jp2Encoder>(to);
}

}  // namespace pixwind::codecs
