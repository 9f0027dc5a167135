#pragma once

#include "codecs/common/bytes.h"
#include "codecs/encoder.h"

namespace pixwind::codecs {

/// How the strips of a page are written. Each is made by itself, so threads can share the work.
struct TiffCoding {
  explicit TiffCoding(const WriteContext& to);

  /// Replaces `strip` with the coded `rows`, which are packed as the file has them, and are spoilt.
  void encode(std::span<std::uint8_t> rows, Bytes& strip) const;

  Layout layout;
  int bits;
  Compression compression;
  int scheme;  ///< The values of TIFF's fields.
  int photometric;
  bool differenced;  ///< Each sample less its left neighbour: predictor 2.
  std::size_t row_bytes;
  int strip_rows;

 private:
  void encode_with_libtiff(std::span<std::uint8_t> rows, Bytes& strip) const;

  const WriteContext& to_;
};

}  // namespace pixwind::codecs
