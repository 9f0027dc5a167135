#include <fmt/core.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <new>

#include "base/text.h"
#include "codecs/common/bytes.h"
#include "codecs/common/owner.h"
#include "codecs/webp/format.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

constexpr struct {
  std::string_view key;
  int WebPConfig::*member;
  int least;
  int most;
} kWebpNumbers[] = {
    {"webp:alpha-compression", &WebPConfig::alpha_compression, 0, 1},
    {"webp:alpha-filtering", &WebPConfig::alpha_filtering, 0, 2},
    {"webp:alpha-quality", &WebPConfig::alpha_quality, 0, 100},
    {"webp:filter-sharpness", &WebPConfig::filter_sharpness, 0, 7},
    {"webp:filter-strength", &WebPConfig::filter_strength, 0, 100},
    {"webp:filter-type", &WebPConfig::filter_type, 0, 1},
    {"webp:method", &WebPConfig::method, 0, 6},
    {"webp:near-lossless", &WebPConfig::near_lossless, 0, 100},
    {"webp:partition-limit", &WebPConfig::partition_limit, 0, 100},
    {"webp:partitions", &WebPConfig::partitions, 0, 3},
    {"webp:pass", &WebPConfig::pass, 1, 10},
    {"webp:preprocessing", &WebPConfig::preprocessing, 0, 7},
    {"webp:segments", &WebPConfig::segments, 1, 4},
    {"webp:sns-strength", &WebPConfig::sns_strength, 0, 100},
    {"webp:target-size", &WebPConfig::target_size, 0, 1 << 30},
};

/// libwebp encodes only whole pictures.
class WebpEncoder final : public RowSink {
 public:
  explicit WebpEncoder(const WriteContext& to) : to_(to) {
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
    picture_.progress_hook = [](int, const WebPPicture*) {
      try {
        check_cancelled();
        return 1;
      } catch (...) {
        return 0;  // it is thrown again below
      }
    };
    if (WebPEncode(&config_, &picture_) == 0) {
      check_cancelled();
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
    config_.quality = static_cast<float>(quality);
    config_.lossless = to_.flag("webp:lossless").value_or(quality == 100) ? 1 : 0;
    config_.exact = to_.flag("webp:exact").value_or(config_.lossless != 0) ? 1 : 0;
    config_.use_sharp_yuv = to_.flag("webp:use-sharp-yuv").value_or(false) ? 1 : 0;
    config_.autofilter = to_.flag("webp:auto-filter").value_or(false) ? 1 : 0;
    config_.emulate_jpeg_size = to_.flag("webp:emulate-jpeg-size").value_or(false) ? 1 : 0;
    config_.low_memory = to_.flag("webp:low-memory").value_or(false) ? 1 : 0;
    config_.target_PSNR =
        static_cast<float>(settings.defines.number("webp:target-psnr", 0, 100).value_or(0));
    const std::string hint = to_lower(settings.defines.text("webp:image-hint").value_or(""));
    config_.image_hint = hint == "photo"     ? WEBP_HINT_PHOTO
                         : hint == "picture" ? WEBP_HINT_PICTURE
                         : hint == "graph"   ? WEBP_HINT_GRAPH
                                             : WEBP_HINT_DEFAULT;
    for (const auto& [key, member, least, most] : kWebpNumbers) {
      if (const std::optional<double> value = settings.defines.number(key, least, most)) {
        config_.*member = static_cast<int>(*value);
      }
    }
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

  const WriteContext& to_;
  WebPConfig config_{};
  WebPPicture picture_{};
  const Owner<WebPPicture, WebPPictureFree> picture_owner_{&picture_};
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_webp(const WriteContext& to) {
  return std::make_unique<WebpEncoder>(to);
}

}  // namespace pixwind::codecs
