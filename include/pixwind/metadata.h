#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pixwind {

enum class ResolutionUnit { None, PerInch, PerCentimetre };

/// Pixels for each unit. With no unit, only the ratio of x to y has a meaning.
struct Resolution {
  double x = 0;
  double y = 0;
  ResolutionUnit unit = ResolutionUnit::None;

  bool operator==(const Resolution&) const = default;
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

  bool operator==(const Metadata&) const = default;
};

}  // namespace pixwind
