#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <new>

#include "base/fail.h"
#include "base/text.h"
#include "codecs/animation/writing.h"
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

/// As in ImageMagick, the quality of a JPEG is inherited, and 100 means lossless.
WebPConfig webp_config(const WriteContext& to) {
  WebPConfig config{};
  if (WebPConfigInit(&config) == 0)
    to.refuse("libwebp is not the version that pixwind was built for");
  const FileSettings& settings = to.settings;
  const int quality = std::clamp(
      settings.quality.value_or(to.picture.metadata.origin.quality.value_or(75)), 0, 100);
  config.quality = static_cast<float>(quality);
  config.lossless = to.flag("webp:lossless").value_or(quality == 100) ? 1 : 0;
  config.exact = to.flag("webp:exact").value_or(config.lossless != 0) ? 1 : 0;
  config.use_sharp_yuv = to.flag("webp:use-sharp-yuv").value_or(false) ? 1 : 0;
  config.autofilter = to.flag("webp:auto-filter").value_or(false) ? 1 : 0;
  config.emulate_jpeg_size = to.flag("webp:emulate-jpeg-size").value_or(false) ? 1 : 0;
  config.low_memory = to.flag("webp:low-memory").value_or(false) ? 1 : 0;
  config.target_PSNR =
      static_cast<float>(settings.defines.number("webp:target-psnr", 0, 100).value_or(0));
  const std::string hint = to_lower(settings.defines.text("webp:image-hint").value_or(""));
  config.image_hint = hint == "photo"     ? WEBP_HINT_PHOTO
                      : hint == "picture" ? WEBP_HINT_PICTURE
                      : hint == "graph"   ? WEBP_HINT_GRAPH
                                          : WEBP_HINT_DEFAULT;
  for (const auto& [key, member, least, most] : kWebpNumbers) {
    if (const std::optional<double> value = settings.defines.number(key, least, most)) {
      config.*member = static_cast<int>(*value);
    }
  }
  config.thread_level = settings.threads > 1 ? 1 : 0;
  // libwebp nears a target by a search, which one pass cannot make. cwebp takes six too.
  if ((config.target_size > 0 || config.target_PSNR > 0) && !settings.defines.text("webp:pass"))
    config.pass = 6;
  return config;
}

/// The file of a still picture, without metadata. libwebp encodes only whole pictures.
Bytes encode_webp(const ImageView& pixels, const WebPConfig& config, const std::string& name) {
  WebPPicture picture{};
  const Owner<WebPPicture, WebPPictureFree> picture_owner(&picture);
  WebPPictureInit(&picture);  // it fails only where WebPConfigInit has
  picture.use_argb = 1;
  picture.width = pixels.layout.width;
  picture.height = pixels.layout.height;
  const auto import = pixels.layout.has_alpha() ? WebPPictureImportRGBA : WebPPictureImportRGB;
  if (import(&picture, as_u8(pixels.data), static_cast<int>(pixels.stride_bytes)) == 0)
    throw std::bad_alloc();
  WebPMemoryWriter encoded;
  WebPMemoryWriterInit(&encoded);
  const Owner<WebPMemoryWriter, WebPMemoryWriterClear> encoded_owner(&encoded);
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &encoded;
  picture.progress_hook = [](int, const WebPPicture*) {
    try {
      check_cancelled();
      return 1;
    } catch (...) {
      return 0;  // it is thrown again below
    }
  };
  if (WebPEncode(&config, &picture) == 0) {
    check_cancelled();
    fail(ErrorCode::Format, "{}: cannot encode a WebP: libwebp's error {}", name,
         static_cast<int>(picture.error_code));
  }
  return {encoded.mem, encoded.mem + encoded.size};
}

/// A WebP that is being written. Its header has the file's size, so its coded frames wait in
/// memory.
class WebpWriter final : public FileState {
 public:
  explicit WebpWriter(const WriteContext& first)
      : file_(first.file), config_(webp_config(first)), mux_(WebPMuxNew()) {
    if (!mux_) throw std::bad_alloc();
    const Metadata& metadata = first.picture.metadata;
    for (const auto& [name, bytes] :
         {std::pair{"ICCP", &metadata.icc}, {"EXIF", &metadata.exif}, {"XMP ", &metadata.xmp}}) {
      const WebPData data{bytes->data(), bytes->size()};
      if (data.size > 0) check(WebPMuxSetChunk(mux_.get(), name, &data, 1));
    }
    if (first.pages == 1) return;
    changes_.emplace(first, 2);  // a frame's offsets are stored halved
    const WebPMuxAnimParams animation{0,
                                      std::clamp(metadata.frame.value_or(Frame{}).loops, 0, 65535)};
    check(WebPMuxSetAnimationParams(mux_.get(), &animation));
  }

  void add(const WriteContext& to, const ImageView& picture) {
    if (changes_) {
      add_frame(to, changes_->next(to, picture));
    } else {
      const Bytes coded = encode_webp(picture, config_, file_.name());
      const WebPData data{coded.data(), coded.size()};
      check(WebPMuxSetImage(mux_.get(), &data, 1));
    }
    if (to.page < to.pages - 1) return;
    WebPData whole{};
    const Owner<WebPData, WebPDataClear> whole_owner(&whole);
    check(WebPMuxAssemble(mux_.get(), &whole));
    file_.write({whole.bytes, whole.size});
  }

 private:
  void check(WebPMuxError status) const {
    if (status == WEBP_MUX_OK) return;
    fail(ErrorCode::Format, "{}: cannot put a WebP together: libwebp's error {}", file_.name(),
         static_cast<int>(status));
  }

  void add_frame(const WriteContext& to, const FrameChanges::Change& change) {
    // ImageMagick's choice, and the time for which browsers show a GIF's frame that has none.
    constexpr std::int64_t kDefaultMs = 100;
    constexpr std::int64_t kLongestMs = (1 << 24) - 1;
    const std::int64_t delay_ms = delay_in(to.picture.metadata.frame.value_or(Frame{}), 1000);
    WebPMuxFrameInfo frame{};
    frame.id = WEBP_CHUNK_ANMF;
    frame.x_offset = change.x;
    frame.y_offset = change.y;
    frame.duration = static_cast<int>(delay_ms != 0 ? std::min(delay_ms, kLongestMs) : kDefaultMs);
    frame.dispose_method = WEBP_MUX_DISPOSE_NONE;
    frame.blend_method = WEBP_MUX_NO_BLEND;
    batch_.add(to, change.pixels.view.layout, [this, frame, pixels = change.pixels] {
      return [this, frame, coded = encode_webp(pixels.view, config_, file_.name())] {
        WebPMuxFrameInfo filled = frame;
        filled.bitstream = {coded.data(), coded.size()};
        check(WebPMuxPushFrame(mux_.get(), &filled, 1));
      };
    });
  }

  io::OutputFile& file_;
  const WebPConfig config_;
  const Owner<WebPMux, WebPMuxDelete> mux_;
  std::optional<FrameChanges> changes_;
  FrameBatch batch_;
};

}  // namespace

std::unique_ptr<RowSink> write_webp(const WriteContext& to) {
  WebpWriter& writer = state_of<WebpWriter>(to);
  return hold_picture(to, 3, [&](const MutableImageView& picture) { writer.add(to, picture); });
}

}  // namespace pixwind::codecs
