#include "codecs/webp/format.h"

#include "codecs/common/whole_picture.h"
#include "codecs/metadata/exif.h"

namespace pixwind::codecs {
namespace {

// WebP has no place for a resolution but EXIF.
void adapt_webp_metadata(Metadata& metadata, std::string_view /*variant*/,
                         const FileSettings& /*settings*/) {
  add_resolution_to_exif(metadata);
}

}  // namespace

const Format kWebpFormat{
    .id = FileFormat::Webp,
    .name = "WEBP",
    .words = "webp",
    .mime_type = "image/webp",
    .reads = "Lossy, lossless, alpha, animations",
    .writes = "Lossy or lossless; alpha; animations",
    .defines =
        "webp:alpha-compression webp:alpha-filtering webp:alpha-quality webp:auto-filter "
        "webp:emulate-jpeg-size webp:exact webp:filter-sharpness webp:filter-strength "
        "webp:filter-type webp:image-hint webp:lossless webp:low-memory webp:method "
        "webp:near-lossless webp:partition-limit webp:partitions webp:pass webp:preprocessing "
        "webp:segments webp:sns-strength webp:target-psnr webp:target-size webp:use-sharp-yuv",
    .holds = {.pages = true,
              .frames = true,
              .alpha = true,
              .largest_side = 16383,
              .icc = true,
              .exif = true,
              .xmp = true,
              .resolution = true,
              .resolution_is_exif = true},
    .recognise =
        [](std::string_view head) { return head.starts_with("RIFF") && has_at(head, 8, "WEBP"); },
    .scan = scan_webp,
    .layout = colour_bytes_layout,
    .adapt_metadata = adapt_webp_metadata,
    .write = write_webp,
};

}  // namespace pixwind::codecs
