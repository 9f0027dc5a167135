#include "codecs/jpeg/format.h"

#include "codecs/common/header_reader.h"

namespace pixwind::codecs {
namespace {

std::vector<HeaderFacts> describe_jpeg(const io::InputFile& input) {
  HeaderReader file(input, Endian::Big);
  constexpr int kStartOfScan = 0xda;
  constexpr int kPhotoshop = 0xed;
  HeaderFacts facts;
  for (std::uint64_t at = 2; file.integer(at, 1) == 0xff;) {
    const int marker = file.small(at + 1, 1);
    const int length = file.small(at + 2, 2);
    if (marker == kStartOfScan) break;
    if (marker == 0xc2 || marker == 0xca) facts.interlaced = true;
    if (marker == 0xe2 && file.text(at + 4, 11) == "ICC_PROFILE")
      facts.other_profiles.emplace_back("icc");
    if (marker == kPhotoshop && file.text(at + 4, 10) == "Photoshop ")
      facts.other_profiles.emplace_back("8bim");
    at += marker == 0xff ? 1 : 2 + length;
  }
  return {facts};
}

Layout jpeg_layout(const PictureInfo& picture, std::string_view /*variant*/,
                   const FileSettings& /*settings*/) {
  const Layout& layout = picture.layout;
  return {layout.width, layout.height, picture.cmyk ? 4 : layout.colour_channels(), SampleType::U8};
}

std::string_view jpeg_type_name(const TypeClues& clues) {
  return clues.pixels_read ? "" : gray_type_name(clues);
}

}  // namespace

const Format kJpegFormat{
    .id = FileFormat::Jpeg,
    .name = "JPEG",
    .words = "jpg jpeg jpe jfif pjpeg",
    .mime_type = "image/jpeg",
    .reads = "8-bit baseline, progressive and arithmetic; gray, RGB, CMYK, YCCK",
    .writes = "Gray, RGB or CMYK; baseline or progressive",
    .defines =
        "jpeg:block-smoothing jpeg:dct-method jpeg:extent jpeg:fancy-upsampling "
        "jpeg:optimize-coding jpeg:sampling-factor jpeg:size",
    .holds = {.cmyk = true,
              .largest_side = 65500,
              .icc = true,
              .gray_icc = true,
              .exif = true,
              .xmp = true,
              .iptc = true,
              .comment = true,
              .resolution = true},
    .habits = {.type_name = jpeg_type_name, .names_compression = true, .names_sampling = true},
    .recognise = [](std::string_view head) { return head.starts_with("\xff\xd8\xff"); },
    .scan = scan_jpeg,
    .describe = describe_jpeg,
    .layout = jpeg_layout,
    .write = write_jpeg,
};

}  // namespace pixwind::codecs
