#pragma once

#include "codecs/common/bytes.h"
#include "codecs/encoder.h"

namespace pixwind::codecs {

/// How the strips or tiles of a page are written. Each is made by itself, so threads can share the
/// work.
struct TiffCoding {
  /// `page` is the layout of the rows, which are indices if `has_palette`.
  TiffCoding(const WriteContext& to, const Layout& page, bool has_palette);

  /// Replaces `block` with the coded `rows`, which are packed as the file has them, and are spoilt.
  void encode(std::span<std::uint8_t> rows, Bytes& block) const;

  Layout layout;  ///< Of a tile, or of a strip that is not the last.
  bool tiled = false;
  int bits;
  Compression compression;
  int scheme;  ///< The values of TIFF's fields.
  int photometric;
  bool differenced;    ///< Each sample less its left neighbour: predictor 2.
  bool low_bit_first;  ///< The bits of each byte are reversed, as fax machines send them.

 private:
  void encode_with_libtiff(std::span<std::uint8_t> rows, Bytes& strip) const;

  const WriteContext& to_;
};

}  // namespace pixwind::codecs
