#pragma once

#include "codecs/jpeg/decompressor.h"

namespace pixwind::codecs {

/// The rows that jpeg_read_scanlines() would give, made on several threads. libjpeg's own routines
/// transform, upsample and convert what coefficients.h has decoded.
class JpegRows {
 public:
  virtual ~JpegRows() = default;

  /// These are as a Decoder's, but read() gives up, with false, on a file that has any flaw.
  virtual void use_only(const Rect& used) = 0;
  [[nodiscard]] virtual bool read(int y, const MutableImageView& rows) = 0;
};

/// `file` outlives the result, which leaves it where it stands. It has started to decompress,
/// unless it is progressive. Null for the rare kinds: arithmetic, or sequential in several scans.
std::unique_ptr<JpegRows> open_jpeg_rows(const ReadContext& input, const JpegFile& file);

}  // namespace pixwind::codecs
