#include "codecs/jp2/format.h"

namespace pixwind::codecs {

const Format kJp2Format{
    .id = FileFormat::Jp2,
    .name = "JP2",
    .words = "jp2 j2k j2c jpc",
    .mime_type = "image/jp2",
    .reads =
        "JPEG 2000, with or without its container: gray, palette, RGB, sYCC, CMYK; alpha; up to 16 "
        "bits",
    .writes = "Gray or RGB, alpha, 8 or 16 bits; lossless or lossy",
    .defines = "jp2:number-resolutions jp2:quality jp2:rate",
    .holds = {.alpha = true, .deepest = 16, .icc = true, .gray_icc = true},
    .recognise =
        [](std::string_view head) {
          return head.starts_with(kJ2kSignature) || has_at(head, 4, "jP  ");
        },
    .scan = scan_jp2,
    .layout = [](const PictureInfo& picture, std::string_view,
                 const FileSettings&) { return integer_layout(picture, picture.layout.channels); },
    .write = write_jp2,
};

}  // namespace pixwind::codecs
