#pragma once

#include <array>

#include "codecs/common/bytes.h"
#include "pixwind/view.h"

/// Rows as files pack them, to and from rows of whole samples. Packed samples start at the high
/// bit of a byte.
namespace pixwind::codecs {

/// The values as they are stored. They have at most as many `bits` as the result's type.
void unpack_samples(const std::uint8_t* packed, int bits, std::size_t count, std::uint8_t* to);
void unpack_samples(const std::uint8_t* packed, int bits, std::size_t count, std::uint16_t* to);

/// Maps 0..`from_top` onto 0..`to_top`, rounding. Greater values are clamped.
void rescale_samples(std::uint8_t* samples, std::size_t count, unsigned from_top, unsigned to_top);
void rescale_samples(std::uint16_t* samples, std::size_t count, unsigned from_top, unsigned to_top);

/// Copies `count` bits between a file, in which white is 1 or 0, and a picture. Spare bits become
/// 0.
void copy_bits(const std::uint8_t* from, bool white_is_one, std::size_t count, std::uint8_t* to);

/// Copies 16-bit samples between big-endian and the machine's order. `to` may be `from`.
void copy_big_endian(const std::uint8_t* from, std::size_t count, std::uint8_t* to);

/// Turns NaN into 0, and infinities into the largest finite values: no filter is ready for them.
void make_finite(float* samples, std::size_t count);

/// The colours that a picture's indices stand for.
class Palette {
 public:
  using Colour = std::array<std::uint8_t, 4>;  // RGBA

  Palette() = default;

  /// Indices of `bits` bits that lie past `colours` are black. A palette of grays gives a gray
  /// picture, unless `keep_rgb` is set for the sake of an RGB profile.
  Palette(std::vector<Colour> colours, int bits, bool keep_rgb);

  int channels() const { return channels_; }

  /// 1 if the picture is bilevel, or else 8. Its indices are then its pixels, and are not expanded.
  int depth() const { return depth_; }
  SampleType type() const { return depth_ == 1 ? SampleType::Bit : SampleType::U8; }
  bool white_is_one() const { return pixels_[1][0] != 0; }

  void expand(const std::uint8_t* indices, std::size_t count, std::uint8_t* to) const;
  void expand(const std::uint16_t* indices, std::size_t count, std::uint8_t* to) const;

 private:
  std::vector<Colour> pixels_;  // the first channels_ bytes of each
  int channels_ = 0;
  int depth_ = 8;
};

}  // namespace pixwind::codecs
