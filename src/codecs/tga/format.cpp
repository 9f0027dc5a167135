#include "codecs/tga/format.h"

namespace pixwind::codecs {
namespace {

Layout tga_layout(const PictureInfo& picture, std::string_view /*variant*/,
                  const FileSettings& /*settings*/) {
  const Layout& layout = picture.layout;
  return {layout.width, layout.height, layout.has_alpha() ? 4 : layout.channels, SampleType::U8};
}

}  // namespace

std::optional<TgaHeader> TgaHeader::parse(ByteSpan head) {
  if (head.size() < kBytes || head[1] > 1) return std::nullopt;
  const auto word = [&](int at) {
    return static_cast<int>(load_integer(&head[at], 2, Endian::Little));
  };
  const bool has_palette = head[1] == 1;
  const TgaHeader header{head[0],
                         head[2] & ~kRuns,
                         (head[2] & kRuns) != 0,
                         word(3),
                         has_palette ? word(5) : 0,
                         head[7],
                         word(12),
                         word(14),
                         head[16],
                         head[17]};
  const auto is_colour = [](int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
  };
  const bool is_narrow = header.bits == 8 || header.bits == 16;
  const bool fits_kind = (header.kind == kIndexed && is_narrow && header.colours > 0) ||
                         (header.kind == kColour && is_colour(header.bits)) ||
                         (header.kind == kGray && (is_narrow || header.bits == 1));
  constexpr int kInterleaving = 0xc0;
  if (!fits_kind || (has_palette && !is_colour(header.colour_bits)) || header.width == 0 ||
      header.height == 0 || (header.descriptor & kInterleaving) != 0 ||
      (header.bits == 1 && header.has_runs)) {
    return std::nullopt;
  }
  return header;
}

const Format kTgaFormat{
    .id = FileFormat::Tga,
    .name = "TGA",
    .words = "tga icb vda vst",
    .mime_type = "image/x-tga",
    .reads = "Gray, palette and 15 to 32 bits; run lengths; any corner first",
    .writes = "Gray, RGB or RGBA; run lengths with `-compress RLE`",
    .holds = {.alpha = true, .largest_side = 65535, .comment = true},
    .habits = {.names_compression = true},
    .recognise = [](std::string_view head) { return TgaHeader::parse(bytes_of(head)).has_value(); },
    .scan = scan_tga,
    .layout = tga_layout,
    .write = write_tga,
};

}  // namespace pixwind::codecs
