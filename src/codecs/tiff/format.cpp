#include "codecs/tiff/format.h"

#include <algorithm>
#include <set>
#include "codecs/common/header_reader.h"

namespace pixwind::codecs {
namespace {

std::vector<HeaderFacts> describe_tiff(const io::InputFile& input) {
  HeaderReader file(input, Endian::Little);
  constexpr int kBitsPerSample = 258;
  constexpr int kPhotometric = 262;
  constexpr int kIptc = 33723;
  constexpr int kPhotoshop = 34377;
  constexpr int kIcc = 34675;
  constexpr int kLayers = 37724;
  if (file.text(0, 1) == "M") file.endian = Endian::Big;
  const bool big = file.integer(2, 2) == 43;
  const int word = big ? 8 : 4;
  std::vector<HeaderFacts> pages;
  std::set<std::uint64_t> seen;
  std::uint64_t bytes_read = 0;  // bounds the work, since directories may overlap
  for (std::uint64_t at = file.integer(word, word);
       at != 0 && file.holds(at) && seen.insert(at).second; at = file.integer(at, word)) {
    HeaderFacts& facts = pages.emplace_back(HeaderFacts{big ? "TIFF64" : ""});
    int bits = 1;
    const int count = file.small(at, big ? 8 : 2);
    at += big ? 8 : 2;
    for (int i = 0; i < count; ++i, at += 4 + 2 * word) {
      if (!file.holds(bytes_read += 4 + 2 * word)) return pages;
      const int tag = file.small(at, 2);
      const std::uint64_t value = at + 4 + word;
      if (tag == kBitsPerSample) {
        const bool inside = file.integer(at + 4, word) <= word / 2U;
        bits = file.small(inside ? value : file.integer(value, word), 2);
      }
      if (tag == kPhotometric) facts.rgb_palette = file.integer(value, 2) == 3;
      if (tag == kIcc) facts.other_profiles.emplace_back("icc");
      if (tag == kIptc) facts.other_profiles.emplace_back("iptc");
      if (tag == kPhotoshop) facts.other_profiles.emplace_back("8bim");
      if (tag == kLayers) facts.other_profiles.emplace_back("tiff:37724");
    }
    facts.bits = bits;
    if (facts.rgb_palette) facts.colours = 1 << std::min(bits, 16);
  }
  return pages;
}

bool is_tiff(std::string_view head) {
  using namespace std::string_view_literals;
  const std::string_view start = head.substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Layout tiff_layout(const PictureInfo& picture, std::string_view /*variant*/,
                   const FileSettings& settings) {
  const Layout& own = picture.layout;
  if (settings.compression == Compression::Group3 || settings.compression == Compression::Group4) {
    return bilevel_layout(picture);
  }
  if (settings.compression == Compression::Jpeg) {
    return {own.width, own.height, picture.cmyk ? 4 : own.colour_channels(), SampleType::U8};
  }
  if (is_bilevel(picture)) return bilevel_layout(picture);
  if (picture.depth > 16 && !picture.cmyk)
    return {own.width, own.height, own.channels, SampleType::F32};
  return integer_layout(picture, own.channels);
}

std::string_view tiff_type_name(const TypeClues& clues) {
  if (clues.gray)
    return clues.one_bit && (clues.pixels_read || clues.all_pages) ? "Bilevel" : "Grayscale";
  if (!clues.pixels_read) return "";
  return clues.cmyk ? "ColorSeparation" : clues.palette ? "Palette" : "TrueColor";
}

}  // namespace

const Format kTiffFormat{
    .id = FileFormat::Tiff,
    .name = "TIFF",
    .words = "tif tiff tiff64",
    .mime_type = "image/tiff",
    .reads =
        "Pages, strips, tiles, planes, BigTIFF; 1 to 32 bits, floats of 16 to 64; gray, palette, "
        "RGB, YCbCr, CMYK, Lab; both kinds of alpha; every compression that libtiff has",
    .writes = "Pages; 1, 8 or 16 bits, or floats; BigTIFF past 4 GiB",
    .holds = {.pages = true,
              .alpha = true,
              .cmyk = true,
              .deepest = 32,
              .icc = true,
              .gray_icc = true,
              .exif = true,
              .xmp = true,
              .iptc = true,
              .comment = true,
              .texts = true,
              .resolution = true},
    .habits = {.type_name = tiff_type_name,
               .names_compression = true,
               .has_tiff_tags = true,
               .default_unit = ResolutionUnit::PerInch},
    .recognise = is_tiff,
    .scan = scan_tiff,
    .describe = describe_tiff,
    .layout = tiff_layout,
    .write = write_tiff,
};

}  // namespace pixwind::codecs
