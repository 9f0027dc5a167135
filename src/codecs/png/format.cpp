#include "codecs/png/format.h"

#include "codecs/apng/format.h"
#include "codecs/common/header_reader.h"
#include "codecs/png/chunks.h"

namespace pixwind::codecs {
namespace {

std::vector<HeaderFacts> describe_png(const io::InputFile& input) {
  HeaderReader file(input, Endian::Big);
  HeaderFacts facts{.bits = file.small(24, 1), .interlaced = file.integer(28, 1) != 0};
  const int colour_type = file.small(25, 1);
  facts.rgb_palette = colour_type == 3;
  if (colour_type == 0 && facts.bits <= 8) facts.colours = 1 << facts.bits;
  bool names_its_space = false;
  std::uint64_t palette = 0;
  for (std::uint64_t at = 8; file.holds(at); at += 12 + file.integer(at, 4)) {
    const std::string type = file.text(at + 4, 4);
    if (type == "IDAT") break;
    if (type == "PLTE" && facts.rgb_palette) facts.colours = file.small(at, 4) / 3;
    if (type == "PLTE") palette = at + 8;
    if (type == "bKGD" && !facts.rgb_palette) {
      facts.background = file.colour(at + 8, (colour_type & 2) != 0 ? 2 : 0, 2, facts.bits);
    } else if (type == "bKGD" && file.small(at + 8, 1) < facts.colours) {
      facts.background = file.colour(palette + 3 * file.integer(at + 8, 1), 1);
    }
    if (type == "gAMA") facts.linear = file.integer(at + 8, 4) > 75'000;
    if (type == "sRGB" || type == "iCCP") names_its_space = true;
  }
  facts.linear = facts.linear && !names_its_space;
  return {facts};
}

/// The values that ask for a palette or for fewer than 8 bits leave the samples as they are.
Layout with_png_defines(Layout layout, const Defines& defines) {
  constexpr int kChannelsOfType[] = {1, 0, 3, 0, 2, 0, 4};
  const int type = static_cast<int>(defines.number("png:color-type", 0, 6).value_or(3));
  if (kChannelsOfType[type] != 0) layout.channels = kChannelsOfType[type];
  if (const std::optional<double> bits = defines.number("png:bit-depth", 1, 16)) {
    layout.type = *bits > 8 ? SampleType::U16 : SampleType::U8;
  }
  return layout;
}

Layout png_layout(const PictureInfo& picture, std::string_view variant,
                  const FileSettings& settings) {
  const auto as = [&](int channels, SampleType type) {
    return Layout{picture.layout.width, picture.layout.height, channels, type};
  };
  if (is_png8(variant, settings)) return as(picture.layout.has_alpha() ? 4 : 3, SampleType::U8);
  if (variant == "png24") return as(3, SampleType::U8);
  if (variant == "png32") return as(4, SampleType::U8);
  if (variant == "png48") return as(3, SampleType::U16);
  if (variant == "png64") return as(4, SampleType::U16);
  const Layout layout =
      with_png_defines(integer_layout(picture, picture.layout.channels), settings.defines);
  const bool packed = is_bilevel(picture) && layout.channels == 1 &&
                      settings.defines.number("png:bit-depth", 1, 16).value_or(1) == 1;
  return packed ? bilevel_layout(picture) : layout;
}

void leave_out_chunks(Metadata& metadata, std::string_view /*variant*/,
                      const FileSettings& settings) {
  const auto names = [&](const std::string& key, std::string_view word) {
    return define_lists(settings.defines, key, word) ||
           define_lists(settings.defines, key + "s", word);
  };
  const auto excluded = [&](std::string_view chunk) {
    const std::string out = "png:exclude-chunk";
    const std::string in = "png:include-chunk";
    if (names(in, chunk) || names(in, "all")) return false;
    return names(out, chunk) || names(out, "all") || names(in, "none");
  };
  if (excluded("caNv")) metadata.page.reset();
  if (excluded("iCCP")) metadata.icc.clear();
  if (excluded("pHYs")) metadata.resolution.reset();
  if (excluded("gAMA")) metadata.colour_tags.gamma.reset();
  if (excluded("cHRM")) metadata.colour_tags.chromaticities.reset();
  if (excluded("sRGB")) metadata.colour_tags.srgb_intent.reset();
  if (excluded("cICP")) metadata.colour_tags.cicp.reset();
  if (excluded("zTXt") || excluded("zCCP")) metadata.profiles.clear();
  if (excluded("date"))
    std::erase_if(metadata.texts, [](const auto& text) { return text.first.starts_with("date:"); });
  if (excluded("tEXt")) {
    metadata.comment.clear();
    metadata.texts.clear();
  }
  if (excluded("iTXt") || excluded("zCCP")) metadata.xmp.clear();
  if (excluded("eXIf")) {
    metadata.exif.clear();
    metadata.orientation = 0;
  }
}

std::vector<Page> scan_frames_or_still(const SharedReadContext& input) {
  std::vector<Page> frames = scan_apng(input);
  return frames.empty() ? scan_png(input) : std::move(frames);
}

std::string_view png_type_name(const TypeClues& clues) {
  return clues.pixels_read ? full_type_name(clues) : gray_type_name(clues);
}

}  // namespace

bool is_png8(std::string_view variant, const FileSettings& settings) {
  return variant.size() > 3 ? variant == "png8" : settings.defines.text("png:format") == "png8";
}

const Format kPngFormat{
    .id = FileFormat::Png,
    .name = "PNG",
    .words = "png png8 png24 png32 png48 png64",
    .mime_type = "image/png",
    .reads = "Every colour type and depth, interlace, `tRNS`",
    .writes = "Every colour type and depth, interlace, `tRNS`",
    .defines =
        "png:bit-depth png:color-type png:compression-level png:exclude-chunk png:exclude-chunks "
        "png:format png:include-chunk png:keep-channels png:preserve-colormap png:include-chunks",
    .holds = {.alpha = true,
              .deepest = 16,
              .icc = true,
              .gray_icc = true,
              .exif = true,
              .xmp = true,
              .iptc = true,
              .comment = true,
              .texts = true,
              .colour_tags = true,
              .resolution = true},
    .habits = {.type_name = png_type_name,
               .least_header_depth = 8,
               .header_hides_palette_with_alpha = true,
               .names_compression = true,
               .leptonica_blends_alpha = true},
    .recognise = [](std::string_view head) { return head.starts_with(kPngSignature); },
    .scan = scan_frames_or_still,
    .describe = describe_png,
    .layout = png_layout,
    .adapt_metadata = leave_out_chunks,
    .write = write_png,
};

}  // namespace pixwind::codecs
