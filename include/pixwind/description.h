#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pixwind/metadata.h"

namespace pixwind {

/// What is known of a picture without its pixels. Names are those that ImageMagick prints.
struct Description {
  std::string file;  ///< The path, without a prefix or pages.
  std::int64_t file_bytes = 0;
  int index = 0;       ///< Among the pictures of the file.
  std::string format;  ///< "JPEG", "PNG"

  int width = 0;
  int height = 0;
  int depth = 0;             ///< The bits of a sample, or of a palette's index.
  std::string colour_space;  ///< "sRGB", "Gray", "CMYK", "Lab"; "RGB" and "LinearGray" are linear.
  bool has_alpha = false;
  Canvas page;

  std::optional<Resolution> resolution;
  int orientation = 0;  ///< The EXIF value, 1 to 8, or 0.
  std::optional<int> quality;
  std::vector<std::string> profiles;  ///< "exif", "icc", "xmp"

  /// These are the file's own bytes, and need not be valid UTF-8.
  std::string comment;
  std::map<std::string, std::string> exif;  ///< "Make" to "Canon", "FNumber" to "71/10".
};

}  // namespace pixwind
