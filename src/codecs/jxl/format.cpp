#include "codecs/jxl/format.h"

namespace pixwind::codecs {
namespace {

Layout jxl_layout(const PictureInfo& picture, std::string_view /*variant*/,
                  const FileSettings& /*settings*/) {
  Layout layout = integer_layout(picture, picture.layout.channels);
  if (picture.depth > 16) layout.type = SampleType::F32;
  return layout;
}

}  // namespace

const Format kJxlFormat{
    .id = FileFormat::Jxl,
    .name = "JXL",
    .words = "jxl",
    .mime_type = "image/jxl",
    .reads = "Gray or RGB, alpha, up to 16 bits and floats; every frame, whole",
    .writes = "Still pictures of the same kinds; lossy or lossless",
    .defines = "jxl:decoding-speed jxl:distance jxl:effort",
    .holds = {.frames = true,
              .alpha = true,
              .deepest = 32,
              .icc = true,
              .gray_icc = true,
              .exif = true,
              .xmp = true},
    .recognise =
        [](std::string_view head) {
          return head.starts_with("\xff\x0a") || has_at(head, 4, "JXL ");
        },
    .scan = scan_jxl,
    .layout = jxl_layout,
    .write = write_jxl,
};

}  // namespace pixwind::codecs
