#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pixwind/file_format.h"

namespace pixwind {

enum class ResolutionUnit { None, PerInch, PerCentimetre };

/// Pixels for each unit. With no unit, only the ratio of x to y has a meaning.
struct Resolution {
  double x = 0;
  double y = 0;
  ResolutionUnit unit = ResolutionUnit::None;

  bool operator==(const Resolution&) const = default;
};

enum class ColourSpace { Rgb, Gray, Cmyk, Lab };

enum class Compression { None, Rle, Lzw, Zip, Group3, Group4, Jpeg, Webp, Other };

/// How many luma samples share one chroma sample, across and down: 2x2 is 4:2:0.
struct Subsampling {
  int x = 1;
  int y = 1;

  bool operator==(const Subsampling&) const = default;
};

/// How a picture was stored in the file that it came from. Writers take their defaults from this;
/// it is never written as such, so stripping a picture of its metadata should keep it.
struct Origin {
  FileFormat format = FileFormat::None;
  ColourSpace colour_space = ColourSpace::Rgb;  ///< CMYK and Lab became sRGB on reading.
  Compression compression = Compression::None;
  std::optional<int> quality;  ///< Of a JPEG, estimated from its tables; 100 for a lossless WebP.
  std::optional<Subsampling> subsampling;  ///< Of a colour JPEG.

  /// The colour that a PNG or a GIF names, as RGBA from 0 to 255: the default of `-background`.
  std::optional<std::array<double, 4>> background;

  /// The file's palette as RGBA, in its order. Empty if it has none.
  std::vector<std::array<std::uint8_t, 4>> palette;

  bool operator==(const Origin&) const = default;
};

/// Where a picture lies on a larger canvas, as after a crop: ImageMagick's page. A side of 0 stands
/// for the picture's own.
struct Canvas {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;

  bool operator==(const Canvas&) const = default;
};

/// The ways in which a file can name its colour space without an ICC profile.
struct ColourTags {
  std::optional<double> gamma;  ///< PNG's gAMA: the encoding exponent, such as 0.45455.

  /// PNG's cHRM: x and y of the white point, and of the red, green and blue primaries.
  std::optional<std::array<double, 8>> chromaticities;

  /// The code points of ITU-T H.273, as in PNG's cICP and HEIF's nclx: primaries, transfer
  /// function, matrix, and 1 for full range.
  std::optional<std::array<std::uint8_t, 4>> cicp;

  std::optional<int> srgb_intent;  ///< PNG's sRGB chunk: the ICC's number of a rendering intent.

  bool operator==(const ColourTags&) const = default;
};

/// What becomes of a frame's rectangle once it has been shown, with GIF's numbers.
enum class Disposal { Undefined, None, Background, Previous };

/// A picture's part in an animation.
struct Frame {
  int delay = 0;  ///< How long it is shown, in ticks.
  int ticks_per_second = 100;
  Disposal disposal = Disposal::Undefined;
  bool blends = true;  ///< If not, it replaces what is under it, alpha included.
  int loops = 0;       ///< How often the whole animation plays; 0 is for ever.

  bool operator==(const Frame&) const = default;
};

/// What a file says about its picture, beside the pixels. Empty means absent.
struct Metadata {
  std::vector<std::uint8_t> icc;
  std::vector<std::uint8_t> exif;  ///< Starts at the TIFF header ("II*\0" or "MM\0*").
  std::vector<std::uint8_t> xmp;
  std::string comment;
  std::optional<Resolution> resolution;
  int orientation = 0;  ///< The EXIF value, 1 to 8, or 0. Writers put it into `exif`.

  /// ImageMagick's palette class: gray JPEGs, gray PNGs up to 8 bits and files with a palette.
  /// It makes Mitchell the default filter of `-resize`.
  bool palette_class = false;

  Origin origin;
  std::optional<Canvas> page;  ///< Absent for a picture that is its whole canvas.

  /// The other profiles, by ImageMagick's names in lower case: "iptc" is a run of IPTC-IIM records,
  /// and "8bim" is Photoshop's resources, less those that have a place of their own here.
  std::map<std::string, std::vector<std::uint8_t>> profiles;

  /// Texts in UTF-8, but for the comment: a PNG's by their keywords, such as "Copyright", and a
  /// TIFF's descriptive tags by names such as "tiff:document".
  std::map<std::string, std::string> texts;

  ColourTags colour_tags;
  std::optional<Frame> frame;  ///< Absent for a still picture.

  bool operator==(const Metadata&) const = default;
};

}  // namespace pixwind
