#pragma once

#include "codecs/common/bytes.h"
#include "io/input_file.h"

/// TIFF directories as plain values. An EXIF block is one too, which is how its fields move into
/// and out of TIFF files.
namespace pixwind::codecs {

enum class TiffType : std::uint16_t {
  Byte = 1,
  Ascii = 2,
  Short = 3,
  Long = 4,
  Rational = 5,
  Undefined = 7,
  Long8 = 16,
};

struct TiffField {
  std::uint16_t tag = 0;
  TiffType type = TiffType::Undefined;
  Bytes value;  ///< Little-endian.
  std::vector<TiffField>
      children;  ///< If there are any, the field points to them and has no value.
};

using TiffDirectory = std::vector<TiffField>;

/// A rational takes two numbers.
TiffField tiff_numbers(int tag, TiffType type, const std::vector<std::uint64_t>& numbers);

/// The fields that say how a photograph was taken, and not how its pixels are stored, from the
/// directory at `offset` (0 for the first) and those that it points to. Damaged fields, and those
/// past `most_bytes`, are left out.
TiffDirectory read_descriptive_fields(const io::InputFile& file, std::uint64_t offset,
                                      std::int64_t most_bytes);

/// The 8 or, for a BigTIFF, 16 bytes that start a little-endian file.
Bytes tiff_header(bool big, std::uint64_t first_directory);

/// A directory and all that it points to, for the even offset `base` of a file. If it is `chained`,
/// the next directory must follow these bytes at once.
Bytes serialise_directory(const TiffDirectory& fields, std::uint64_t base, bool big, bool chained);

}  // namespace pixwind::codecs
