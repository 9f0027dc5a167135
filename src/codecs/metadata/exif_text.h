#pragma once

#include <string>
#include <vector>

#include "codecs/common/bytes.h"

namespace pixwind::codecs {

struct ExifField {
  std::string name;   ///< As in ImageMagick: "Make", "GPSLatitude", "thumbnail:Compression".
  std::string value;  ///< Numbers are written out: "72/1", "1, 2". Text is as the file has it.
  bool in_first_directory = false;
};

/// The known fields of an EXIF block, sorted by name. Damaged ones are left out.
std::vector<ExifField> exif_fields(ByteSpan block);

/// The text with a dot for each byte that is not printable ASCII.
std::string dotted(std::string text);

}  // namespace pixwind::codecs
