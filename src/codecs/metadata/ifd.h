#pragma once

#include "codecs/metadata/ifd_reader.h"

/// TIFF directories as plain values. An EXIF block is one too, which is how its fields move into
/// and out of TIFF files.
namespace pixwind::codecs {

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

/// The fields that describe a photograph, and not how its pixels are stored, from `directory` and
/// those that it points to. Damaged fields, and those past `most_bytes`, are left out.
TiffDirectory descriptive_fields(IfdReader& reader, const Ifd& directory, std::int64_t most_bytes);

/// The same for an EXIF block.
TiffDirectory descriptive_fields(ByteSpan exif);

/// The 8 or, for a BigTIFF, 16 bytes that start a little-endian file.
Bytes tiff_header(bool big, std::uint64_t first_directory);

/// A directory and all that it points to, for the even offset `base` of a file. If it is `chained`,
/// the next directory must follow these bytes at once.
Bytes serialise_directory(const TiffDirectory& fields, std::uint64_t base, bool big, bool chained);

}  // namespace pixwind::codecs
