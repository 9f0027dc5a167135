#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <new>

#include "codecs/common/animation.h"
#include "codecs/common/owner.h"
#include "codecs/metadata/exif.h"
#include "codecs/webp/format.h"
#include "core/buffer.h"

namespace pixwind::codecs {
namespace {

Bytes read_webp_contents(const ReadContext& input) {
  input.check_memory(input.file.size());
  return io::Reader(input.file).read_vector(input.file.size());
}

void check_webp(const ReadContext& input, VP8StatusCode status) {
  if (status == VP8_STATUS_OK) return;
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  input.refuse(fmt::format("cannot decode this WebP: {}", status == VP8_STATUS_NOT_ENOUGH_DATA
                                                              ? "it ends too soon"
                                                              : "it is damaged"));
}

/// libwebp decodes only whole pictures.
class WebpDecoder final : public Decoder {
 public:
  WebpDecoder(const ReadContext& input, const Layout& layout)
      : layout_(layout), pixels_(layout.row_bytes() * layout.height) {
    const Bytes contents = read_webp_contents(input);
    WebPDecoderConfig config;
    if (WebPInitDecoderConfig(&config) == 0) check_webp(input, VP8_STATUS_INVALID_PARAM);
    config.options.use_threads = input.settings.threads > 1 ? 1 : 0;
    config.output.colorspace = layout.has_alpha() ? MODE_RGBA : MODE_RGB;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {pixels_.as<std::uint8_t>(), static_cast<int>(layout.row_bytes()),
                            static_cast<std::size_t>(layout.row_bytes() * layout.height)};
    check_webp(input, WebPDecode(contents.data(), contents.size(), &config));
    input.check_unchanged(config.output.width == layout.width &&
                          config.output.height == layout.height);
  }

  void read(int y, const MutableImageView& rows) override {
    copy_rows(ImageView(pixels_.data(), layout_).rows(y, rows.layout.height), rows);
  }

 private:
  const Layout layout_;
  const Buffer pixels_;
};

class WebpPlayer final : public Player {
 public:
  WebpPlayer(const ReadContext& input, const Layout& layout)
      : input_(input), contents_(read_webp_contents(input)) {
    const WebPData data{contents_.data(), contents_.size()};
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
    WebPAnimInfo info;
    if (WebPAnimDecoderGetInfo(decoder_.get(), &info) == 0)
      check_webp(input, VP8_STATUS_BITSTREAM_ERROR);
    input.check_unchanged(std::cmp_equal(info.canvas_width, layout.width) &&
                          std::cmp_equal(info.canvas_height, layout.height));
  }

  const std::uint8_t* next_frame() override {
    std::uint8_t* canvas = nullptr;
    int time_ms = 0;
    if (WebPAnimDecoderGetNext(decoder_.get(), &canvas, &time_ms) == 0) {
      check_webp(input_, VP8_STATUS_BITSTREAM_ERROR);
    }
    return canvas;
  }

 private:
  const ReadContext& input_;
  const Bytes contents_;
  Owner<WebPAnimDecoder, WebPAnimDecoderDelete> decoder_;
};

Bytes webp_chunk(const ReadContext& input, const WebPDemuxer* file, const char* name) {
  WebPChunkIterator found;
  if (WebPDemuxGetChunk(file, name, 1, &found) == 0) return {};
  const Owner<WebPChunkIterator, WebPDemuxReleaseChunkIterator> owner(&found);
  input.check_metadata(static_cast<std::int64_t>(found.chunk.size));
  return {found.chunk.bytes, found.chunk.bytes + found.chunk.size};
}

}  // namespace

std::vector<Page> scan_webp(const SharedReadContext& input) {
  const Bytes contents = read_webp_contents(*input);
  WebPBitstreamFeatures features;
  check_webp(*input, WebPGetFeatures(contents.data(), contents.size(), &features));
  input->check_size(features.width, features.height);
  const Layout layout{features.width, features.height, features.has_alpha != 0 ? 4 : 3,
                      SampleType::U8};
  input->check_memory(layout.row_bytes() * layout.height);

  PictureInfo info{layout};
  info.metadata.origin = {FileFormat::Webp, ColourSpace::Rgb, Compression::Webp};
  constexpr int kLossless = 2;
  if (features.format == kLossless) info.metadata.origin.quality = 100;
  const WebPData data{contents.data(), contents.size()};
  // The demuxer is stricter than the decoder, which has the last word on a still picture.
  const Owner<WebPDemuxer, WebPDemuxDelete> file(WebPDemux(&data));
  if (file) {
    info.metadata.icc = webp_chunk(*input, file.get(), "ICCP");
    info.metadata.xmp = webp_chunk(*input, file.get(), "XMP ");
    adopt_exif(webp_chunk(*input, file.get(), "EXIF"), info.metadata);
  }
  if (features.has_animation == 0) {
    return {{std::move(info), [input](const PictureInfo& page) {
               return std::make_unique<WebpDecoder>(*input, page.layout);
             }}};
  }
  if (!file) check_webp(*input, VP8_STATUS_BITSTREAM_ERROR);
  const std::int64_t count = std::min<std::int64_t>(WebPDemuxGetI(file.get(), WEBP_FF_FRAME_COUNT),
                                                    input->last_wanted + 1LL);
  input->check_pages(count);
  input->check_memory(metadata_size(info.metadata) * count);
  return animation_pages(input, std::vector<PictureInfo>(count, info),
                         [input, layout] { return std::make_unique<WebpPlayer>(*input, layout); });
}

}  // namespace pixwind::codecs
