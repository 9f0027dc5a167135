#include "codecs/tiff/strips.h"

#include <algorithm>

#include "base/integers.h"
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

TiffCoding::TiffCoding(const WriteContext& to)
    : layout(to.picture.layout),
      compression(choose_tiff_compression(to)),
      scheme(tiff_scheme(compression)),
      to_(to) {
  const bool fax = compression == Compression::Group3 || compression == Compression::Group4;
  const bool jpeg = compression == Compression::Jpeg;
  bits = sample_bits(layout.type);
  photometric = fax                   ? PHOTOMETRIC_MINISWHITE
                : layout.channels < 3 ? PHOTOMETRIC_MINISBLACK
                : jpeg                ? PHOTOMETRIC_YCBCR
                                      : PHOTOMETRIC_RGB;
  differenced = (scheme == COMPRESSION_LZW || scheme == COMPRESSION_ADOBE_DEFLATE) &&
                (bits == 8 || bits == 16);
  row_bytes = layout.row_bytes();
  const int rows = static_cast<int>(ceil_div(fax ? kFaxStripBytes : kTiffStripBytes, row_bytes));
  strip_rows = std::min(jpeg ? round_up(std::min(rows, 4096), 16) : rows, layout.height);
}

void TiffCoding::encode(std::span<std::uint8_t> rows, Bytes& strip) const {
  strip.clear();
  if (differenced && bits == 8) subtract_left_pixels<std::uint8_t>(rows, layout);
  if (differenced && bits == 16) subtract_left_pixels<std::uint16_t>(rows, layout);
  if (scheme == COMPRESSION_ADOBE_DEFLATE) {
    zlib_compress(rows, deflate_level(to_.settings), strip);
  } else {
    encode_with_libtiff(rows, strip);
  }
}

/// libtiff has no call for a codec alone, so the strip is taken out of a file made for it.
void TiffCoding::encode_with_libtiff(std::span<std::uint8_t> rows, Bytes& strip) const {
  Bytes file;
  TiffHandle handle(file, to_.file.name());
  const auto set = [&](ttag_t tag, int value) {
    handle.check(TIFFSetField(handle.get(), tag, value) == 1);
  };
  const int height = static_cast<int>(rows.size() / row_bytes);
  set(TIFFTAG_IMAGEWIDTH, layout.width);
  set(TIFFTAG_IMAGELENGTH, height);
  set(TIFFTAG_BITSPERSAMPLE, bits);
  set(TIFFTAG_SAMPLESPERPIXEL, layout.channels);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_COMPRESSION, scheme);
  set(TIFFTAG_PHOTOMETRIC, photometric);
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
