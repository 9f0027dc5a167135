#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <new>

#include "codecs/animation/whole_frames.h"
#include "codecs/common/owner.h"
#include "codecs/common/whole_picture.h"
#include "codecs/metadata/exif.h"
#include "codecs/webp/format.h"

namespace pixwind::codecs {
namespace {

void check_webp(const ReadContext& input, VP8StatusCode status) {
  if (status == VP8_STATUS_OK) return;
  // libwebp 1.5 also gives this status for a damaged header of the alpha.
  if (status == VP8_STATUS_OUT_OF_MEMORY)
    input.refuse("cannot decode this WebP: it is damaged, or memory has run out");
  input.refuse(fmt::format("cannot decode this WebP: {}", status == VP8_STATUS_NOT_ENOUGH_DATA
                                                              ? "it ends too soon"
                                                              : "it is damaged"));
}

/// The page whose `size` coded bytes lie at `position`. libwebp decodes only whole pictures.
Page webp_page(const SharedReadContext& input, PictureInfo info, std::int64_t position,
               std::int64_t size) {
  input->check_memory(info.layout.row_bytes() * info.layout.height);
  return {std::move(info), decoding_whole([=](const MutableImageView& to) {
            io::Reader reader(input->file);
            reader.seek(position);
            const Bytes coded = reader.read_vector(size);
            WebPDecoderConfig config;
            if (WebPInitDecoderConfig(&config) == 0) check_webp(*input, VP8_STATUS_INVALID_PARAM);
            const Layout& layout = to.layout;
            config.options.use_threads = input->settings.threads > 1 ? 1 : 0;
            config.output.colorspace = layout.has_alpha() ? MODE_RGBA : MODE_RGB;
            config.output.is_external_memory = 1;
            config.output.u.RGBA = {as_u8(to.data), static_cast<int>(to.stride_bytes),
                                    static_cast<std::size_t>(to.stride_bytes * (layout.height - 1) +
                                                             layout.row_bytes())};
            check_webp(*input, WebPDecode(coded.data(), coded.size(), &config));
            input->check_unchanged(config.output.width == layout.width &&
                                   config.output.height == layout.height);
          })};
}

Bytes webp_chunk(const ReadContext& input, const WebPDemuxer* file, const char* name) {
  WebPChunkIterator found;
  if (WebPDemuxGetChunk(file, name, 1, &found) == 0) return {};
  const Owner<WebPChunkIterator, WebPDemuxReleaseChunkIterator> owner(&found);
  input.check_metadata(static_cast<std::int64_t>(found.chunk.size));
  return {found.chunk.bytes, found.chunk.bytes + found.chunk.size};
}

/// A lossless WebP stays so when it is written again.
void note_if_lossless(const WebPBitstreamFeatures& features, Origin& origin) {
  constexpr int kLossless = 2;
  if (features.format == kLossless) origin.quality = 100;
}

std::vector<Page> webp_frames(const SharedReadContext& input, const WebPDemuxer* file,
                              const Bytes& contents, const PictureInfo& canvas) {
  const std::uint32_t count = WebPDemuxGetI(file, WEBP_FF_FRAME_COUNT);
  check_wanted_pages(*input, count);
  input->check_memory(metadata_size(canvas.metadata) * count);
  WebPIterator frame;
  if (WebPDemuxGetFrame(file, 1, &frame) == 0) return {};
  const Owner<WebPIterator, WebPDemuxReleaseIterator> owner(&frame);
  std::vector<Page> pages;
  bool erases = false;
  do {
    WebPBitstreamFeatures features;
    check_webp(*input, WebPGetFeatures(frame.fragment.bytes, frame.fragment.size, &features));
    PictureInfo info{{frame.width, frame.height, frame.has_alpha != 0 ? 4 : 3}, 8, canvas.metadata};
    note_if_lossless(features, info.metadata.origin);
    info.metadata.page = {canvas.layout.width, canvas.layout.height, frame.x_offset,
                          frame.y_offset};
    const bool blends =
        frame.blend_method == WEBP_MUX_BLEND || frame.has_alpha == 0 || pages.empty();
    erases = erases || !blends;
    info.metadata.frame = {.delay = frame.duration,
                           .ticks_per_second = 1000,
                           .disposal = frame.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND
                                           ? Disposal::Background
                                           : Disposal::None,
                           .blends = blends,
                           .loops = static_cast<int>(WebPDemuxGetI(file, WEBP_FF_LOOP_COUNT))};
    pages.push_back(webp_page(input, std::move(info), frame.fragment.bytes - contents.data(),
                              static_cast<std::int64_t>(frame.fragment.size)));
  } while (WebPDemuxNextFrame(&frame) != 0);
  // Neither GIF nor -flatten has frames that erase what is under them.
  // ImageMagick's first frame is always the whole canvas, which `[0]` relies on.
  const Layout& first = pages[0].info.layout;
  const bool starts_whole =
      first.width == canvas.layout.width && first.height == canvas.layout.height;
  const bool stays_stored = input->settings.like_magick && starts_whole && !erases;
  return stays_stored ? pages : whole_frames(input, std::move(pages));
}

}  // namespace

std::vector<Page> scan_webp(const SharedReadContext& input) {
  const Bytes contents = read_contents(*input);
  WebPBitstreamFeatures features;
  check_webp(*input, WebPGetFeatures(contents.data(), contents.size(), &features));
  input->check_size(features.width, features.height);

  PictureInfo info{{features.width, features.height, features.has_alpha != 0 ? 4 : 3}};
  info.metadata.origin = {FileFormat::Webp, ColourSpace::Rgb, Compression::Webp};
  const WebPData data{contents.data(), contents.size()};
  // The demuxer is stricter than the decoder, which has the last word on a still picture.
  const Owner<WebPDemuxer, WebPDemuxDelete> file(WebPDemux(&data));
  if (file) {
    info.metadata.icc = webp_chunk(*input, file.get(), "ICCP");
    info.metadata.xmp = webp_chunk(*input, file.get(), "XMP ");
    adopt_exif(webp_chunk(*input, file.get(), "EXIF"), info.metadata);
  }
  if (features.has_animation == 0) {
    note_if_lossless(features, info.metadata.origin);
    return {webp_page(input, std::move(info), 0, std::ssize(contents))};
  }
  if (!file) check_webp(*input, VP8_STATUS_BITSTREAM_ERROR);
  return webp_frames(input, file.get(), contents, info);
}

}  // namespace pixwind::codecs
