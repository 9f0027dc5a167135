#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "codecs/animation/writing.h"
#include "codecs/common/packing.h"
#include "codecs/heif/format.h"
#include "codecs/heif/library.h"

namespace pixwind::codecs {
namespace {

// ImageMagick's default, which is libheif's.
constexpr int kDefaultHeifQuality = 50;

// Of AV1, from 0 to 9: the default of libavif, and of libheif from version 1.17 on.
constexpr int kDefaultAv1Speed = 6;

/// A file that libheif puts together in memory, and writes after its last picture.
class HeifWriter final : public FileState {
 public:
  explicit HeifWriter(const WriteContext& first)
      : heif(loaded<HeifLibrary>(first.file.name())),
        context_(owned(heif.heif_context_alloc(), heif.heif_context_free)) {}

  void check(const WriteContext& to, const heif_error& error) const {
    if (error.code != heif_error_Ok)
      to.refuse(fmt::format("libheif cannot encode it: {}", io::printable(trim(error.message))));
  }

  void add(const WriteContext& to, heif_image* image) {
    const Metadata& metadata = to.picture.metadata;
    const bool lossless = to.settings.quality == 100;
    const auto nclx =
        owned(heif.heif_nclx_color_profile_alloc(), heif.heif_nclx_color_profile_free);
    nclx->color_primaries = heif_color_primaries_ITU_R_BT_709_5;
    nclx->transfer_characteristics = heif_transfer_characteristic_IEC_61966_2_1;
    nclx->matrix_coefficients =
        lossless ? heif_matrix_coefficients_RGB_GBR : heif_matrix_coefficients_ITU_R_BT_601_6;
    nclx->full_range_flag = 1;
    if (const auto& codes = metadata.colour_tags.cicp) {
      nclx->color_primaries = static_cast<heif_color_primaries>((*codes)[0]);
      nclx->transfer_characteristics = static_cast<heif_transfer_characteristics>((*codes)[1]);
    } else if (!metadata.icc.empty()) {
      nclx->color_primaries = heif_color_primaries_unspecified;
      nclx->transfer_characteristics = heif_transfer_characteristic_unspecified;
    }
    check(to, heif.heif_image_set_nclx_color_profile(image, nclx.get()));
    if (!metadata.icc.empty()) {
      check(to, heif.heif_image_set_raw_color_profile(image, "prof", metadata.icc.data(),
                                                      metadata.icc.size()));
    }
    const auto options = owned(heif.heif_encoding_options_alloc(), heif.heif_encoding_options_free);
    options->output_nclx_profile = nclx.get();
    options->macOS_compatibility_workaround_no_nclx_profile = 0;
    options->save_two_colr_boxes_when_ICC_and_nclx_available = 1;
    options->image_orientation = static_cast<heif_orientation>(std::max(metadata.orientation, 1));

    heif_image_handle* made = nullptr;
    check(to, heif.heif_context_encode_image(
                  context_.get(), image, open_encoder(to, lossless).get(), options.get(), &made));
    const auto handle = owned(made, heif.heif_image_handle_release);
    for (const auto& [add_block, block] :
         {std::pair{heif.heif_context_add_exif_metadata, &metadata.exif},
          {heif.heif_context_add_XMP_metadata, &metadata.xmp}}) {
      if (!block->empty())
        check(to, add_block(context_.get(), made, block->data(), static_cast<int>(block->size())));
    }
    if (to.page == to.pages - 1) write_file(to);
  }

  const HeifLibrary& heif;

 private:
  std::shared_ptr<heif_encoder> open_encoder(const WriteContext& to, bool lossless) const {
    const bool is_avif = to.format == FileFormat::Avif;
    heif_encoder* encoder = nullptr;
    heif.heif_context_get_encoder_for_format(
        context_.get(), is_avif ? heif_compression_AV1 : heif_compression_HEVC, &encoder);
    if (encoder == nullptr) {
      refuse_for_lack_of(to.file.name(), "an encoder for libheif",
                         is_avif ? "libheif-plugin-aomenc" : "libheif-plugin-x265");
    }
    std::shared_ptr<heif_encoder> owner = owned(encoder, heif.heif_encoder_release);
    const FileSettings& settings = to.settings;
    check(to, heif.heif_encoder_set_lossy_quality(encoder,
                                                  settings.quality.value_or(kDefaultHeifQuality)));
    check(to, heif.heif_encoder_set_lossless(encoder, lossless ? 1 : 0));
    const auto set = [&](const char* name, const std::string& value) {
      return heif.heif_encoder_set_parameter(encoder, name, value.c_str());
    };
    const bool keeps_chroma = lossless || settings.subsampling == Subsampling{1, 1};
    const std::string_view usual_chroma = keeps_chroma                                ? "444"
                                          : settings.subsampling == Subsampling{2, 1} ? "422"
                                                                                      : "420";
    const std::string chroma(settings.defines.text("heic:chroma").value_or(usual_chroma));
    if (chroma != "420") check(to, set("chroma", chroma));
    // An encoder that lacks one of these is only slower.
    const int speed =
        static_cast<int>(settings.defines.number("heic:speed", 0, 9).value_or(kDefaultAv1Speed));
    if (is_avif) set("speed", std::to_string(speed));
    if (is_avif) set("threads", std::to_string(std::min(settings.threads, 16)));
    return owner;
  }

  void write_file(const WriteContext& to) const {
    Bytes contents;
    heif_writer writer{
        1, [](heif_context*, const void* data, std::size_t size, void* bytes) {
          append(*static_cast<Bytes*>(bytes), {static_cast<const std::uint8_t*>(data), size});
          return heif_error{heif_error_Ok, heif_suberror_Unspecified, ""};
        }};
    check(to, heif.heif_context_write(context_.get(), &writer, &contents));
    to.file.write(contents);
  }

  const std::unique_ptr<heif_context, void (*)(heif_context*)> context_;
};

/// Gathers the rows in libheif's own picture.
class HeifEncoder final : public RowSink {
 public:
  explicit HeifEncoder(const WriteContext& to)
      : to_(to),
        writer_(state_of<HeifWriter>(to)),
        bits_(to.picture.depth <= 8    ? 8
              : to.picture.depth <= 10 ? 10
                                       : 12) {
    const Layout& layout = to.picture.layout;
    constexpr int kCopies = 8;  // an encoder takes several times the picture
    to.settings.limits.check_memory(kCopies * layout.row_bytes() * layout.height, to.file.name());
    const HeifLibrary& heif = writer_.heif;
    heif_image* image = nullptr;
    writer_.check(to, heif.heif_image_create(layout.width, layout.height, heif_colorspace_RGB,
                                             interleaved_chroma(layout), &image));
    image_ = owned(image, heif.heif_image_release);
    writer_.check(to, heif.heif_image_add_plane(image, heif_channel_interleaved, layout.width,
                                                layout.height, bits_));
    int stride = 0;
    std::uint8_t* first_row = heif.heif_image_get_plane(image, heif_channel_interleaved, &stride);
    pixels_ = {first_row, layout, stride};
  }

  void write(const ImageView& rows) override {
    copy_rows(rows, pixels_.rows(next_row_, rows.layout.height));
    for (int y = 0; y < rows.layout.height; ++y, ++next_row_) {
      if (bits_ == 8) continue;
      rescale_samples(reinterpret_cast<std::uint16_t*>(pixels_.row(next_row_)),
                      std::size_t{1} * rows.layout.width * rows.layout.channels, 65535,
                      (1U << bits_) - 1);
    }
  }

  void finish() override { writer_.add(to_, image_.get()); }

 private:
  const WriteContext& to_;
  HeifWriter& writer_;
  const int bits_;
  std::shared_ptr<heif_image> image_;
  MutableImageView pixels_;
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_heif(const WriteContext& to) {
  if (to.page == 1 && to.picture.metadata.frame)
    to.warn("the frames become still pictures of one file, and do not play");
  return std::make_unique<HeifEncoder>(to);
}

}  // namespace pixwind::codecs
