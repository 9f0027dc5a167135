#include <fmt/core.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <new>

#include "codecs/bytes.h"
#include "codecs/encoder.h"
#include "codecs/owner.h"

namespace pixwind::codecs {
namespace {

/// libwebp encodes only whole pictures.
class WebpEncoder final : public RowSink {
 public:
  explicit WebpEncoder(const Destination& to) : to_(to) {
    const Layout& layout = to.picture.layout;
    // The picture, and as much again for the encoder.
    to.settings.limits.check_memory(std::int64_t{8} * layout.width * layout.height, to.file.name());
    if (WebPConfigInit(&config_) == 0 || WebPPictureInit(&picture_) == 0) {
      to.refuse("libwebp is not the version that pixwind was built for");
    }
    configure();
    picture_.use_argb = 1;
    picture_.width = layout.width;
    picture_.height = layout.height;
    if (WebPPictureAlloc(&picture_) == 0) throw std::bad_alloc();
  }

  void write(const ImageView& rows) override {
    const int channels = rows.layout.channels;
    for (int y = 0; y < rows.layout.height; ++y) {
      const std::uint8_t* pixel = as_u8(rows.row(y));
      std::uint32_t* const argb =
          picture_.argb + std::size_t{1} * next_row_++ * picture_.argb_stride;
      for (int x = 0; x < rows.layout.width; ++x, pixel += channels) {
        argb[x] =
            (channels == 4 ? pixel[3] : 255U) << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
      }
    }
  }

  void finish() override {
    WebPMemoryWriter encoded;
    WebPMemoryWriterInit(&encoded);
    const Owner<WebPMemoryWriter, WebPMemoryWriterClear> encoded_owner(&encoded);
    picture_.writer = WebPMemoryWrite;
    picture_.custom_ptr = &encoded;
    if (WebPEncode(&config_, &picture_) == 0) {
      to_.refuse(fmt::format("cannot encode a WebP: libwebp's error {}",
                             static_cast<int>(picture_.error_code)));
    }
    write_with_metadata({encoded.mem, encoded.size});
  }

 private:
  /// As in ImageMagick, the quality of a JPEG is inherited, and 100 means lossless.
  void configure() {
    const FileSettings& settings = to_.settings;
    const int quality = std::clamp(
        settings.quality.value_or(to_.picture.metadata.origin.quality.value_or(75)), 0, 100);
    const auto number = [&](std::string_view key, int most, int absent) {
      return static_cast<int>(settings.defines.number(key, 0, most).value_or(absent));
    };
    config_.quality = static_cast<float>(quality);
    config_.lossless = to_.flag("webp:lossless").value_or(quality == 100) ? 1 : 0;
    config_.exact = to_.flag("webp:exact").value_or(config_.lossless != 0) ? 1 : 0;
    config_.use_sharp_yuv = to_.flag("webp:use-sharp-yuv").value_or(false) ? 1 : 0;
    config_.method = number("webp:method", 6, config_.method);
    config_.alpha_quality = number("webp:alpha-quality", 100, config_.alpha_quality);
    config_.near_lossless = number("webp:near-lossless", 100, config_.near_lossless);
    config_.thread_level = settings.threads > 1 ? 1 : 0;
  }

  void write_with_metadata(const WebPData& encoded) {
    const Metadata& metadata = to_.picture.metadata;
    const Owner<WebPMux, WebPMuxDelete> mux(WebPMuxCreate(&encoded, 0));
    const auto add = [&](const char* name, const Bytes& bytes) {
      const WebPData data{bytes.data(), bytes.size()};
      return bytes.empty() || WebPMuxSetChunk(mux.get(), name, &data, 0) == WEBP_MUX_OK;
    };
    WebPData whole{};
    const Owner<WebPData, WebPDataClear> whole_owner(&whole);
    if (!mux || !add("ICCP", metadata.icc) || !add("EXIF", metadata.exif) ||
        !add("XMP ", metadata.xmp) || WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK) {
      to_.refuse("cannot encode a WebP: its metadata could not be added");
    }
    to_.file.write({whole.bytes, whole.size});
  }

  const Destination& to_;
  WebPConfig config_{};
  WebPPicture picture_{};
  const Owner<WebPPicture, WebPPictureFree> picture_owner_{&picture_};
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_webp(const Destination& to) {
  return std::make_unique<WebpEncoder>(to);
}

}  // namespace pixwind::codecs
