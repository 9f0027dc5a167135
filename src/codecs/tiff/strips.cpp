#include "codecs/tiff/strips.h"

#include <algorithm>

#include "base/fail.h"
#include "base/integers.h"
#include "base/text.h"
#include "codecs/common/deflate.h"
#include "codecs/tiff/handle.h"

namespace pixwind::codecs {
namespace {

// Large enough for a compressor to get going, and small enough to stay in a core's cache.
constexpr std::size_t kTiffStripBytes = 256 << 10;

// A page of fax data is one strip, so that it can go into a PDF as it is.
constexpr std::size_t kFaxStripBytes = 32 << 20;

/// Unless asked, a picture is never compressed with loss, nor stored raw if it came in losslessly
/// compressed.
Compression choose_tiff_compression(const WriteContext& to) {
  if (to.settings.compression) return *to.settings.compression;
  if (to.picture.layout.type == SampleType::Bit) return Compression::Group4;
  const Origin& origin = to.picture.metadata.origin;
  const bool from_jpeg_file =
      origin.compression == Compression::Jpeg && origin.format != FileFormat::Tiff;
  if (from_jpeg_file || origin.compression == Compression::None) return Compression::None;
  return origin.compression == Compression::Lzw ? Compression::Lzw : Compression::Zip;
}

int tiff_scheme(Compression compression) {
  switch (compression) {
    case Compression::None: return COMPRESSION_NONE;
    case Compression::Rle: return COMPRESSION_PACKBITS;
    case Compression::Lzw: return COMPRESSION_LZW;
    case Compression::Group3: return COMPRESSION_CCITTFAX3;
    case Compression::Group4: return COMPRESSION_CCITTFAX4;
    case Compression::Jpeg: return COMPRESSION_JPEG;
    default: return COMPRESSION_ADOBE_DEFLATE;
  }
}

/// Of a key that is set to one of two words, whether it is the second.
std::optional<bool> chooses_second(const Defines& defines, std::string_view key,
                                   std::string_view first, std::string_view second) {
  const std::optional<std::string_view> text = defines.text(key);
  if (!text) return std::nullopt;
  if (!equal_ignoring_case(*text, first) && !equal_ignoring_case(*text, second)) {
    fail_usage("-define {}: expected {} or {}, not {}", key, first, second, quoted_text(*text));
  }
  return equal_ignoring_case(*text, second);
}

/// Nothing for strips.
std::optional<std::array<int, 2>> tile_size(const Defines& defines, std::string_view variant) {
  constexpr int kPyramidTile = 256;
  constexpr int kLargestTile = 8192;
  const std::optional<std::string_view> text = defines.text("tiff:tile-geometry");
  if (!text)
    return variant == "ptif" ? std::optional(std::array{kPyramidTile, kPyramidTile}) : std::nullopt;
  const std::vector<std::string_view> sides = split(*text, "xX");
  const double width = sides.empty() ? 0 : to_number(sides.front()).value_or(0);
  const double height = sides.empty() ? 0 : to_number(sides.back()).value_or(0);
  if (sides.size() > 2 || std::min(width, height) < 1 || std::max(width, height) > kLargestTile) {
    fail_usage(
        "-define tiff:tile-geometry: expected a size such as 256x256, of at most {} a side, not {}",
        kLargestTile, quoted_text(*text));
  }
  return std::array{static_cast<int>(width), static_cast<int>(height)};
}

template <class Sample>
void subtract_left_pixels(std::span<std::uint8_t> rows, const Layout& layout) {
  const std::size_t count = layout.row_bytes() / sizeof(Sample);
  const std::size_t step = layout.channels;
  std::vector<Sample> before(count);
  for (std::size_t at = 0; at < rows.size(); at += layout.row_bytes()) {
    Sample* __restrict const row = reinterpret_cast<Sample*>(&rows[at]);
    const Sample* const left = before.data();
    std::copy_n(row, count, before.data());
    for (std::size_t i = step; i < count; ++i) row[i] -= left[i - step];
  }
}

}  // namespace

TiffCoding::TiffCoding(const WriteContext& to, const Layout& page, bool has_palette)
    : layout(page),
      bits(sample_bits(page.type)),
      compression(choose_tiff_compression(to)),
      scheme(tiff_scheme(compression)),
      to_(to) {
  const Defines& defines = to.settings.defines;
  const bool fax = compression == Compression::Group3 || compression == Compression::Group4;
  const bool jpeg = compression == Compression::Jpeg;
  const bool may_invert = page.channels == 1 && page.type != SampleType::F32;
  const bool min_is_white =
      may_invert &&
      chooses_second(defines, "quantum:polarity", "min-is-black", "min-is-white").value_or(fax);
  photometric = has_palette         ? PHOTOMETRIC_PALETTE
                : min_is_white      ? PHOTOMETRIC_MINISWHITE
                : to.picture.cmyk   ? PHOTOMETRIC_SEPARATED
                : page.channels < 3 ? PHOTOMETRIC_MINISBLACK
                : jpeg              ? PHOTOMETRIC_YCBCR
                                    : PHOTOMETRIC_RGB;
  differenced = (scheme == COMPRESSION_LZW || scheme == COMPRESSION_ADOBE_DEFLATE) &&
                (bits == 8 || bits == 16) && !has_palette &&
                defines.number("tiff:predictor", 1, 3) != 1;
  low_bit_first = chooses_second(defines, "tiff:fill-order", "msb", "lsb").value_or(false) && !jpeg;

  constexpr int kJpegUnit = 16;  // and that of a tile's sides
  if (const std::optional<std::array<int, 2>> tile = tile_size(defines, to.variant)) {
    tiled = true;
    layout.width = round_up((*tile)[0], kJpegUnit);
    layout.height = round_up((*tile)[1], kJpegUnit);
    return;
  }
  const auto usual =
      static_cast<double>(ceil_div(fax ? kFaxStripBytes : kTiffStripBytes, page.row_bytes()));
  // ImageMagick takes 0 to ask for the usual height.
  const double given = defines.number("tiff:rows-per-strip", 0, 0xffffffff).value_or(0);
  constexpr double kMostStripBytes = 1 << 30;  // the coders count in 32 bits
  const int rows = static_cast<int>(std::clamp(
      given >= 1 ? given : usual, 1.0,
      std::min<double>(page.height, kMostStripBytes / static_cast<double>(page.row_bytes()) + 1)));
  layout.height = std::min(jpeg ? round_up(std::min(rows, 4096), kJpegUnit) : rows, page.height);
}

void TiffCoding::encode(std::span<std::uint8_t> rows, Bytes& block) const {
  block.clear();
  if (differenced && bits == 8) subtract_left_pixels<std::uint8_t>(rows, layout);
  if (differenced && bits == 16) subtract_left_pixels<std::uint16_t>(rows, layout);
  if (scheme == COMPRESSION_NONE) {
    append(block, rows);
  } else if (scheme == COMPRESSION_ADOBE_DEFLATE) {
    zlib_compress(rows, deflate_level(to_.settings), block);
  } else {
    encode_with_libtiff(rows, block);
  }
  if (low_bit_first) TIFFReverseBits(block.data(), std::ssize(block));
}

/// libtiff has no call for a codec alone, so the strip is taken out of a file made for it.
void TiffCoding::encode_with_libtiff(std::span<std::uint8_t> rows, Bytes& strip) const {
  Bytes file;
  TiffHandle handle(file, to_.file.name());
  const auto set = [&](ttag_t tag, int value) {
    handle.check(TIFFSetField(handle.get(), tag, value) == 1);
  };
  const int height = static_cast<int>(rows.size() / layout.row_bytes());
  set(TIFFTAG_IMAGEWIDTH, layout.width);
  set(TIFFTAG_IMAGELENGTH, height);
  set(TIFFTAG_BITSPERSAMPLE, bits);
  set(TIFFTAG_SAMPLESPERPIXEL, layout.channels);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_COMPRESSION, scheme);
  set(TIFFTAG_PHOTOMETRIC,
      photometric == PHOTOMETRIC_PALETTE ? PHOTOMETRIC_MINISBLACK : photometric);
  set(TIFFTAG_ROWSPERSTRIP, height);
  if (scheme == COMPRESSION_JPEG) {
    set(TIFFTAG_JPEGQUALITY, to_.settings.quality > 0 ? to_.settings.quality.value_or(0) : 75);
    set(TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    set(TIFFTAG_JPEGTABLESMODE, 0);  // each strip carries its own tables
  }
  handle.check(TIFFWriteEncodedStrip(handle.get(), 0, rows.data(), std::ssize(rows)) >= 0);
  append(strip, ByteSpan(file).subspan(TIFFGetStrileOffset(handle.get(), 0),
                                       TIFFGetStrileByteCount(handle.get(), 0)));
}

}  // namespace pixwind::codecs
