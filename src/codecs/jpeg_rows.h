#pragma once

#include "codecs/jpeg_file.h"

namespace pixwind::codecs {

/// The rows that jpeg_read_scanlines() would give, made on several threads. The coefficients come
/// from a JpegScan; libjpeg's own routines transform, upsample and convert them.
class JpegRows {
 public:
  virtual ~JpegRows() = default;

  /// These are as a Decoder's, but read() gives up, with false, on a file that has any flaw.
  virtual void use_only(const Rect& used) = 0;
  [[nodiscard]] virtual bool read(int y, const MutableImageView& rows) = 0;
};

/// `file` has started to decompress, and outlives the result, which leaves it where it stands.
/// Null for a file that has several scans or arithmetic coding.
std::unique_ptr<JpegRows> open_jpeg_rows(const Input& input, JpegFile& file);

}  // namespace pixwind::codecs
