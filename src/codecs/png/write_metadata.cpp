#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "codecs/common/deflate.h"
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/resolution.h"
#include "codecs/metadata/texts.h"
#include "codecs/png/canvas.h"
#include "codecs/png/chunks.h"

namespace pixwind::codecs {
namespace {

using namespace std::string_view_literals;

constexpr int kMetadataDeflateLevel = 6;

/// PNG allows 1 to 79 printable characters, with single blanks between them.
std::string png_keyword(std::string_view key) {
  constexpr std::size_t kLongest = 79;
  std::string keyword = join(split(key.substr(0, kLongest), " "), " ");
  std::ranges::replace_if(
      keyword, [](unsigned char c) { return c < ' ' || c > '~'; }, '_');
  return keyword.empty() ? "_" : keyword;
}

/// Texts are not compressed, since many of the programs that look for theirs cannot inflate.
void append_png_text(Bytes& to, std::string_view keyword, std::string_view text, bool unicode) {
  const std::size_t start = begin_png_chunk(to, unicode ? "iTXt" : "tEXt");
  append(to, bytes_of(keyword));
  append(to, bytes_of(unicode ? "\0\0\0\0\0"sv : "\0"sv));  // not compressed, in no language
  append(to, bytes_of(text));
  end_png_chunk(to, start);
}

void append_png_text(Bytes& to, std::string_view key, std::string text) {
  std::erase(text, '\0');
  append_png_text(to, png_keyword(key), as_utf8(text), !is_ascii(text));
}

/// Compresses `contents` into an iCCP or zTXt chunk.
void append_deflated_chunk(Bytes& to, std::string_view type, std::string_view keyword,
                           ByteSpan contents) {
  const std::size_t start = begin_png_chunk(to, type);
  append(to, bytes_of(keyword));
  append(to, bytes_of("\0\0"sv));  // the keyword's end, and the method
  zlib_compress(contents, kMetadataDeflateLevel, to);
  end_png_chunk(to, start);
}

/// As ImageMagick and ExifTool have it: lines of the name, the length, and hexadecimal digits.
void append_raw_profile(Bytes& to, const std::string& name, ByteSpan profile) {
  constexpr std::size_t kBytesInLine = 36;
  std::string text = fmt::format("\n{}\n{:8}", png_keyword(name), profile.size());
  for (std::size_t i = 0; i < profile.size(); ++i)
    text += fmt::format("{}{:02x}", i % kBytesInLine == 0 ? "\n" : "", profile[i]);
  append_deflated_chunk(to, "zTXt", png_keyword("Raw profile type " + name), bytes_of(text + "\n"));
}

void append_colour_tags(Bytes& to, const Metadata& metadata) {
  const ColourTags& tags = metadata.colour_tags;
  const auto append_fractions = [&](std::string_view type, std::span<const double> values) {
    const std::size_t start = begin_png_chunk(to, type);
    for (const double value : values)
      append_integer(to, 4, Endian::Big,
                     std::llround(std::clamp(value * kPngFractionScale, 0.0, 2e9)));
    end_png_chunk(to, start);
  };
  if (tags.cicp) {
    // A PNG's samples are RGB over the full range, whatever those of the tag's own file were.
    const auto [primaries, transfer, matrix, full_range] = *tags.cicp;
    append_png_chunk(to, "cICP",
                     Bytes{primaries, transfer, 0, matrix == 0 ? full_range : std::uint8_t{1}});
  }
  if (tags.srgb_intent && metadata.icc.empty())
    append_png_chunk(to, "sRGB", Bytes(1, *tags.srgb_intent & 3));
  if (tags.gamma) append_fractions("gAMA", {&*tags.gamma, 1});
  if (tags.chromaticities) append_fractions("cHRM", *tags.chromaticities);
}

}  // namespace

void append_png_metadata(Bytes& to, const Metadata& metadata) {
  append_colour_tags(to, metadata);
  if (!metadata.icc.empty()) append_deflated_chunk(to, "iCCP", "ICC profile", metadata.icc);
  if (metadata.resolution) {
    const auto [x, y, unit] = per_metre(*metadata.resolution);
    const std::size_t start = begin_png_chunk(to, "pHYs");
    append_integer(to, 4, Endian::Big, static_cast<std::uint32_t>(x));
    append_integer(to, 4, Endian::Big, static_cast<std::uint32_t>(y));
    to.push_back(unit == ResolutionUnit::None ? 0 : 1);
    end_png_chunk(to, start);
  }
  append_png_page(to, metadata);
  if (!metadata.exif.empty()) append_png_chunk(to, "eXIf", metadata.exif);
  if (!metadata.xmp.empty()) append_png_text(to, kPngXmpKeyword, text_of(metadata.xmp), true);
  if (!metadata.comment.empty()) append_png_text(to, "Comment", metadata.comment);
  for (const auto& [key, text] : metadata.texts) append_png_text(to, key, text);
  for (const auto& [name, profile] : metadata.profiles) {
    if (!profile.empty())
      append_raw_profile(to, name, name == "8bim" ? photoshop_resources(metadata) : profile);
  }
}

}  // namespace pixwind::codecs
