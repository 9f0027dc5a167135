#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/text.h"
#include "base/unsupported.h"
#include "codecs/common/boxed_exif.h"
#include "codecs/common/packing.h"
#include "codecs/common/whole_picture.h"
#include "codecs/heif/format.h"
#include "codecs/heif/library.h"
#include "codecs/heif/nclx.h"

namespace pixwind::codecs {
namespace {

/// A file that libheif has parsed.
class HeifFile {
 public:
  HeifFile(const ReadContext& input, FileFormat format)
      : heif(loaded<HeifLibrary>(input.file.name())),
        input_(input),
        format_(format),
        contents_(read_contents(input)),
        context_(owned(heif.heif_context_alloc(), heif.heif_context_free)) {
    heif.heif_context_set_max_decoding_threads(
        context_.get(), input.settings.threads > 1 ? input.settings.threads : 0);
    check(heif.heif_context_read_from_memory_without_copy(context_.get(), contents_.data(),
                                                          contents_.size(), nullptr));
  }

  void check(const heif_error& error) const {
    if (error.code == heif_error_Ok) return;
    const bool is_avif = format_ == FileFormat::Avif;
    if (heif.heif_have_decoder_for_format(is_avif ? heif_compression_AV1 : heif_compression_HEVC) ==
        0) {
      refuse_for_lack_of(input_.file.name(), "a decoder for libheif",
                         is_avif ? "libheif-plugin-dav1d" : "libheif-plugin-libde265");
    }
    const std::string cause =
        fmt::format("cannot decode this {}: {}", is_avif ? "AVIF" : "HEIC", trim(error.message));
    if (error.code != heif_error_Unsupported_feature) input_.refuse(cause);
    fail_unsupported(ErrorCode::Format, "{}: {}", input_.file.name(), io::printable(cause));
  }

  /// The primary one first.
  std::vector<heif_item_id> pictures() const {
    std::vector<heif_item_id> ids(heif.heif_context_get_number_of_top_level_images(context_.get()));
    heif.heif_context_get_list_of_top_level_image_IDs(context_.get(), ids.data(),
                                                      static_cast<int>(ids.size()));
    heif_item_id primary = 0;
    check(heif.heif_context_get_primary_image_ID(context_.get(), &primary));
    std::erase(ids, primary);
    ids.insert(ids.begin(), primary);
    return ids;
  }

  auto picture(heif_item_id id) const {
    heif_image_handle* handle = nullptr;
    check(heif.heif_context_get_image_handle(context_.get(), id, &handle));
    return owned(handle, heif.heif_image_handle_release);
  }

  bool has_animation() const {
    return has_heif_brand(text_of(contents_), "avis") || has_heif_brand(text_of(contents_), "msf1");
  }

  const HeifLibrary& heif;

 private:
  const ReadContext& input_;
  const FileFormat format_;
  const Bytes contents_;
  const std::unique_ptr<heif_context, void (*)(heif_context*)> context_;
};

template <class Sample>
void divide_by_alpha(std::span<Sample> samples) {
  constexpr std::uint32_t kTop = std::numeric_limits<Sample>::max();
  for (std::size_t at = 0; at < samples.size(); at += 4) {
    const std::uint32_t alpha = samples[at + 3];
    for (int c = 0; c < 3 && alpha != 0; ++c)
      samples[at + c] = std::min((samples[at + c] * kTop + alpha / 2) / alpha, kTop);
  }
}

/// libheif decodes the whole picture, and turns, mirrors and crops it as the file says.
class HeifDecoder final : public Decoder {
 public:
  HeifDecoder(const ReadContext& input, const PictureInfo& info, heif_item_id id) {
    const HeifFile file(input, info.metadata.origin.format);
    const HeifLibrary& heif = file.heif;
    const auto handle = file.picture(id);
    heif_image* image = nullptr;
    file.check(heif.heif_decode_image(handle.get(), &image, heif_colorspace_RGB,
                                      interleaved_chroma(info.layout), nullptr));
    image_ = owned(image, heif.heif_image_release);
    if (heif.heif_image_get_width(image, heif_channel_interleaved) < info.layout.width ||
        heif.heif_image_get_height(image, heif_channel_interleaved) < info.layout.height) {
      input.refuse("its picture is smaller than its header says");
    }
    int stride = 0;
    const std::uint8_t* first_row =
        heif.heif_image_get_plane(image, heif_channel_interleaved, &stride);
    pixels_ = {first_row, info.layout, stride};
    bits_ = std::clamp(heif.heif_image_get_bits_per_pixel_range(image, heif_channel_interleaved), 1,
                       16);
    is_premultiplied_ =
        info.layout.has_alpha() && heif.heif_image_handle_is_premultiplied_alpha(handle.get()) != 0;
  }

  void read(int y, const MutableImageView& rows) override {
    copy_rows(pixels_.rows(y, rows.layout.height), rows);
    const std::size_t count = std::size_t{1} * rows.layout.width * rows.layout.channels;
    for (int i = 0; i < rows.layout.height; ++i) {
      if (rows.layout.type == SampleType::U16) {
        const std::span samples(reinterpret_cast<std::uint16_t*>(rows.row(i)), count);
        rescale_samples(samples.data(), count, (1U << bits_) - 1, 65535);
        if (is_premultiplied_) divide_by_alpha(samples);
      } else if (is_premultiplied_) {
        divide_by_alpha(std::span(as_u8(rows.row(i)), count));
      }
    }
  }

 private:
  std::shared_ptr<heif_image> image_;
  ImageView pixels_;
  int bits_ = 8;
  bool is_premultiplied_ = false;
};

void read_heif_colour(const ReadContext& input, const HeifFile& file,
                      const heif_image_handle* picture, Metadata& metadata) {
  const HeifLibrary& heif = file.heif;
  const std::size_t size = heif.heif_image_handle_get_raw_color_profile_size(picture);
  input.check_metadata(static_cast<std::int64_t>(size));
  metadata.icc.resize(size);
  if (size > 0)
    return file.check(heif.heif_image_handle_get_raw_color_profile(picture, metadata.icc.data()));
  heif_color_profile_nclx* found = nullptr;
  if (heif.heif_image_handle_get_nclx_color_profile(picture, &found).code != heif_error_Ok) return;
  const auto nclx = owned(found, heif.heif_nclx_color_profile_free);
  const auto primaries = static_cast<std::uint8_t>(nclx->color_primaries);
  const auto transfer = static_cast<std::uint8_t>(nclx->transfer_characteristics);
  metadata.icc = profile_for_code_points(primaries, transfer);
  const bool is_hdr = transfer == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ ||
                      transfer == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG;
  if (is_hdr)
    metadata.colour_tags.cicp = {primaries, transfer, 0, 1};  // now RGB, in the full range
}

void read_heif_blocks(const ReadContext& input, const HeifFile& file,
                      const heif_image_handle* picture, Metadata& metadata) {
  const HeifLibrary& heif = file.heif;
  std::vector<heif_item_id> ids(
      heif.heif_image_handle_get_number_of_metadata_blocks(picture, nullptr));
  heif.heif_image_handle_get_list_of_metadata_block_IDs(picture, nullptr, ids.data(),
                                                        static_cast<int>(ids.size()));
  for (const heif_item_id id : ids) {
    const bool is_exif =
        heif.heif_image_handle_get_metadata_type(picture, id) == std::string_view("Exif");
    const bool is_xmp = heif.heif_image_handle_get_metadata_content_type(picture, id) ==
                        std::string_view("application/rdf+xml");
    const std::size_t size = heif.heif_image_handle_get_metadata_size(picture, id);
    if (!(is_exif || is_xmp) || size == 0) continue;
    input.check_metadata(static_cast<std::int64_t>(size));
    Bytes block(size);
    file.check(heif.heif_image_handle_get_metadata(picture, id, block.data()));
    if (is_exif) adopt_offset_exif(block, metadata);
    if (is_xmp && metadata.xmp.empty()) metadata.xmp = std::move(block);
  }
}

}  // namespace

std::vector<Page> scan_heif(const SharedReadContext& input, FileFormat format) {
  const HeifFile file(*input, format);
  const HeifLibrary& heif = file.heif;
  const std::vector<heif_item_id> ids = file.pictures();
  check_wanted_pages(*input, ids.size());
  if (file.has_animation() && input->last_wanted > 0)
    input->warn("only the still picture of its animation is read");
  std::vector<Page> pages;
  for (const heif_item_id id : ids) {
    const auto picture = file.picture(id);
    const int bits = std::max(heif.heif_image_handle_get_luma_bits_per_pixel(picture.get()), 8);
    PictureInfo info{{heif.heif_image_handle_get_width(picture.get()),
                      heif.heif_image_handle_get_height(picture.get()),
                      heif.heif_image_handle_has_alpha_channel(picture.get()) != 0 ? 4 : 3,
                      bits > 8 ? SampleType::U16 : SampleType::U8},
                     std::min(bits, 16)};
    input->check_size(info.layout.width, info.layout.height);
    input->check_memory(2 * info.layout.row_bytes() * info.layout.height);
    info.metadata.origin = {format, ColourSpace::Rgb, Compression::Other};
    read_heif_colour(*input, file, picture.get(), info.metadata);
    read_heif_blocks(*input, file, picture.get(), info.metadata);
    mark_as_upright(info);
    pages.push_back({std::move(info),
                     [input, id](const PictureInfo& page) {
                       return std::make_unique<HeifDecoder>(*input, page, id);
                     },
                     file.has_animation()                                         ? "an animation"
                     : heif.heif_image_handle_has_depth_image(picture.get()) != 0 ? "a depth map"
                                                                                  : ""});
  }
  return pages;
}

}  // namespace pixwind::codecs
