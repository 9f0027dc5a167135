#include "codecs/bmp/format.h"

#include "codecs/common/header_reader.h"

namespace pixwind::codecs {
namespace {

std::vector<HeaderFacts> describe_bmp(const io::InputFile& input) {
  HeaderReader file(input, Endian::Little);
  const int header_bytes = file.small(14, 4);
  const bool os2 = header_bytes == 12;
  const int bits = file.small(os2 ? 24 : 28, 2);
  HeaderFacts facts{.variant = os2 ? "BMP2" : header_bytes == 40 ? "BMP3" : ""};
  if (bits > 8) return {facts};
  const int listed = os2 ? 0 : file.small(46, 4);
  return {{facts.variant, bits, listed != 0 ? listed : 1 << bits, true}};
}

// "BM" alone starts many texts, so the high bytes of the header's size must be 0 too.
bool is_bmp(std::string_view head) {
  return head.starts_with("BM") && has_at(head, 15, {"\0\0\0", 3});
}

bool is_bmp3(std::string_view variant, const FileSettings& settings) {
  return variant == "bmp3" || define_lists(settings.defines, "bmp:format", "bmp3");
}

Layout bmp_layout(const PictureInfo& picture, std::string_view variant,
                  const FileSettings& settings) {
  if (is_bilevel(picture)) return bilevel_layout(picture);
  const Layout& layout = picture.layout;
  const bool alpha = layout.has_alpha() && !is_bmp3(variant, settings);
  return {layout.width, layout.height, alpha ? 4 : layout.colour_channels(), SampleType::U8};
}

void adapt_bmp_metadata(Metadata& metadata, std::string_view variant,
                        const FileSettings& settings) {
  if (is_bmp3(variant, settings)) metadata.icc.clear();
}

}  // namespace

const Format kBmpFormat{
    .id = FileFormat::Bmp,
    .name = "BMP",
    .words = "bmp bmp3",
    .mime_type = "image/bmp",
    .reads = "1 to 32 bits, bit fields, RLE4, RLE8; OS/2 to version 5",
    .writes = "1-bit, gray, palettes, RGB, RGBA",
    .defines = "bmp:format",
    .holds = {.alpha = true, .icc = true, .resolution = true},
    .habits = {.names_compression = true, .default_unit = ResolutionUnit::PerCentimetre},
    .recognise = is_bmp,
    .scan = scan_bmp,
    .describe = describe_bmp,
    .layout = bmp_layout,
    .adapt_metadata = adapt_bmp_metadata,
    .write = write_bmp,
};

}  // namespace pixwind::codecs
