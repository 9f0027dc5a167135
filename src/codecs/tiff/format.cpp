#include "codecs/tiff/format.h"

#include <tiff.h>
#include <algorithm>
#include "base/fail.h"
#include "codecs/metadata/ifd_reader.h"
#include "codecs/metadata/texts.h"

namespace pixwind::codecs {
namespace {

std::vector<HeaderFacts> describe_tiff(const io::InputFile& input) {
  constexpr std::pair<int, const char*> kProfiles[] = {
      {TIFFTAG_ICCPROFILE, "icc"}, {TIFFTAG_PHOTOSHOP, "8bim"}, {37724, "tiff:37724"}};
  IfdReader reader(input);
  std::vector<HeaderFacts> pages;
  for (Ifd page = reader.read(reader.first_offset()); !page.entries.empty();
       page = reader.read(page.next)) {
    HeaderFacts& facts = pages.emplace_back(HeaderFacts{reader.is_big_tiff() ? "TIFF64" : ""});
    facts.bits = static_cast<int>(
        std::clamp<std::uint64_t>(reader.integer(page.find(TIFFTAG_BITSPERSAMPLE)), 1, 64));
    facts.rgb_palette = reader.integer(page.find(TIFFTAG_PHOTOMETRIC)) == PHOTOMETRIC_PALETTE;
    if (facts.rgb_palette) facts.colours = 1 << std::min(facts.bits, 16);
    for (const auto& [tag, name] : kProfiles) {
      if (page.find(tag) != nullptr) facts.other_profiles.emplace_back(name);
    }
  }
  return pages;
}

bool is_tiff(std::string_view head) {
  using namespace std::string_view_literals;
  const std::string_view start = head.substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Layout tiff_layout(const PictureInfo& picture, std::string_view variant,
                   const FileSettings& settings) {
  const Layout& own = picture.layout;
  if (settings.compression == Compression::Group3 || settings.compression == Compression::Group4) {
    if (variant == "ptif")
      fail_usage("the levels of a pyramid are gray, which Fax and Group4 cannot hold");
    return bilevel_layout(picture);
  }
  if (settings.compression == Compression::Jpeg) {
    return {own.width, own.height, picture.cmyk ? 4 : own.colour_channels(), SampleType::U8};
  }
  if (is_bilevel(picture) && variant != "ptif") return bilevel_layout(picture);
  if (picture.depth > 16 && !picture.cmyk)
    return {own.width, own.height, own.channels, SampleType::F32};
  return integer_layout(picture, own.channels);
}

void take_defined_texts(Metadata& metadata, std::string_view /*variant*/,
                        const FileSettings& settings) {
  for (const TextTag& known : kTextTags) {
    if (!known.key.starts_with("tiff:")) continue;
    const std::optional<std::string_view> text = settings.defines.text(known.key);
    if (text) metadata.texts[std::string(known.key)] = *text;
  }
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
    .words = "tif tiff tiff64 ptif",
    .mime_type = "image/tiff",
    .reads =
        "Pages, strips, tiles, planes, BigTIFF; 1 to 32 bits, floats of 16 to 64; gray, palette, "
        "RGB, YCbCr, CMYK, Lab; both kinds of alpha; every compression that libtiff has",
    .writes =
        "Pages, strips, tiles, pyramids; 1, 8 or 16 bits, or floats; gray, palette, RGB, CMYK; "
        "BigTIFF past 4 GiB",
    .defines =
        "quantum:polarity tiff:fill-order tiff:predictor tiff:rows-per-strip tiff:tile-geometry "
        "tiff:artist tiff:copyright tiff:document tiff:hostcomputer tiff:make tiff:model "
        "tiff:software tiff:timestamp",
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
    .adapt_metadata = take_defined_texts,
    .write = write_tiff,
};

}  // namespace pixwind::codecs
