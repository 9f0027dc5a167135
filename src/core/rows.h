#pragma once

#include <cstring>

#include "core/bits.h"
#include "core/rect.h"
#include "pixwind/metadata.h"
#include "pixwind/view.h"

namespace pixwind {

namespace jpeg {
struct CodedScan;
struct Encoding;
struct Frame;
}  // namespace jpeg

/// Everything about a picture but its pixels.
struct PictureInfo {
  Layout layout;
  int depth = 8;  ///< Bits of a sample that matter: 1 to 16, or 32 for floats.
  Metadata metadata;

  /// Whether the four channels are cyan, magenta, yellow and black, and not RGBA. As in a JPEG, a
  /// sample of 0 is full ink. Only codecs that are asked for it give or take such rows.
  bool cmyk = false;
};

/// A picture that yields its rows once, from the top. One thread at a time calls it.
class RowSource {
 public:
  virtual ~RowSource() = default;

  virtual const PictureInfo& info() const = 0;

  /// Says, before the first read, that no pixel outside `used` will be looked at. Every row is
  /// still read, but the source may leave the other pixels unset.
  virtual void use_only(const Rect& /*used*/) {}

  /// Fills `rows`, which have the picture's width and pixel format, with the next rows. Samples
  /// use the full range of their type, whatever the depth.
  virtual void read(const MutableImageView& rows) = 0;

  /// The JPEG that the rows are decoded from, if a device may do that instead. It lives as long as
  /// the source.
  virtual const jpeg::Frame* jpeg_frame() const { return nullptr; }
};

/// Takes a picture's rows once, from the top. One thread at a time calls it.
class RowSink {
 public:
  virtual ~RowSink() = default;

  virtual void write(const ImageView& rows) = 0;

  /// Called once, after the last row.
  virtual void finish() = 0;

  /// How the rows would become a JPEG, if a device may do that instead. It lives as long as the
  /// sink.
  virtual const jpeg::Encoding* jpeg_encoding() { return nullptr; }

  /// For a sink that has such an encoding: takes its result in place of all the rows, and finishes.
  virtual void finish_with(const jpeg::CodedScan& /*scan*/) {}
};

/// The views must have one layout and must not overlap.
inline void copy_rows(const ImageView& from, const MutableImageView& to) {
  for (int y = 0; y < from.layout.height; ++y) {
    std::memcpy(to.row(y), from.row(y), from.layout.row_bytes());
    if (to.layout.type == SampleType::Bit) set_spare_bits(to.row(y), to.layout.width);
  }
}

/// The same, for rows that the processor will not read soon. It spares reading them before writing.
void copy_rows_past_cache(const ImageView& from, const MutableImageView& to);

}  // namespace pixwind
