#pragma once

#include "codecs/specimens/pictures.h"

/// The kinds of file that pixwind reads and does not write, made by the formats' own libraries or
/// byte by byte.
namespace pixwind::codecs::specimens {

/// Values as a file stores them, pixel by pixel.
struct Raster {
  int width = 19;
  int height = 21;
  int samples = 1;
  int bits = 8;
  std::vector<std::uint64_t> values;

  /// A rectangle of a row, from the high bit of each byte; pixels outside the raster are 0.
  /// `sample` picks one of each pixel, or all if negative. Samples of whole bytes follow `endian`.
  Bytes packed(int x, int y, int count, int sample, Endian endian) const;

  /// The values brought to the full range of the narrowest type that holds them.
  Picture scaled() const;
};

Raster random_raster(int samples, int bits, int width = 19, int height = 21);

/// Entry `index` of the palette that every specimen has: 8-bit red, green or blue.
int palette_sample(std::uint64_t index, int channel);
Picture through_palette(const Raster& indices);

struct PngOptions {
  bool palette = false;
  bool interlaced = false;
  bool transparent = false;  ///< The first pixel's colour, or entry 0 of the palette.
  int chunk_bytes = 8192;
};

Bytes png_file(const Raster& raster, const PngOptions& options = {});

/// The numbers are those of a scan's header.
struct JpegScanScript {
  std::vector<int> components;
  int first;
  int last;
  int bit_before;
  int low_bit;
};

struct JpegOptions {
  bool progressive = false;
  bool arithmetic = false;
  bool ycck = false;
  bool adobe_marker = true;
  int restart_rows = 0;
  Bytes icc;
  int restart_mcus = 0;
  int quality = 97;
  bool fitted_tables = false;
  std::vector<Subsampling> factors;  ///< Of the first components, if not libjpeg's.
  std::vector<JpegScanScript> scans;
};

/// Four channels are stored as they are, as CMYK.
Bytes jpeg_file(const Picture& picture, const JpegOptions& options = {});

/// What libjpeg makes of a JPEG by itself. CMYK stays as it is stored.
struct LibjpegResult {
  Picture picture;
  std::string warning;  ///< The first.
};

LibjpegResult decode_with_libjpeg(const Bytes& file, const FileSettings& settings = {});

/// The numbers are those of TIFF's fields.
struct TiffPage {
  Raster raster;
  int photometric = 1;
  int compression = 1;
  int predictor = 1;
  int fill_order = 1;
  int fax_options = 0;
  bool floats = false;
  bool planar = false;
  int tile_side = 0;
  int strip_rows = 4;
  std::vector<std::uint16_t> extra_samples;
  Bytes icc;
};

/// `mode` is libtiff's: "wl" or "wb" for the byte order, and then "8" for BigTIFF.
Bytes tiff_file(const std::vector<TiffPage>& pages, const char* mode = "wl");

/// A TIFF with old-style JPEG compression around a JPEG file of an RGB picture.
Bytes old_jpeg_tiff_file(const Picture& picture);

struct BmpOptions {
  int header_bytes = 40;
  bool top_down = false;
  std::vector<std::uint32_t> masks;
  Bytes runs;  ///< If there are any, they stand in for the raster's values.
};

/// The raster has one value for each pixel.
Bytes bmp_file(const Raster& raster, const BmpOptions& options = {});

struct GifFrame {
  Raster indices;
  int x = 0;
  int y = 0;
  int disposal = 0;
  int transparent = -1;
  bool interlaced = false;
};

Bytes gif_file(int width, int height, const std::vector<GifFrame>& frames);

/// Lossless, from RGBA frames of one size.
Bytes webp_animation_file(const std::vector<Picture>& frames);

}  // namespace pixwind::codecs::specimens
