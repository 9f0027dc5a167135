#pragma once

#include <array>
#include <span>

#include "jpeg/geometry.h"

namespace pixwind::jpeg {

/// libjpeg's accurate integer IDCT to `side` by `side` samples, as a matrix. Its butterflies round
/// nowhere inside a pass, so each pass is exactly a matrix product and one rounding shift: first
/// down the columns by 11 + `extra_bits`, and then along the rows by 18 + `extra_bits`.
///
/// The transposed matrix of side 8 is the accurate forward DCT: along the rows by 11 bits, and then
/// down the columns by 15.
struct DctMatrix {
  int side;
  int extra_bits;

  /// For each sample of the first half, the middle one included, the weight of each frequency. The
  /// second half is its mirror image, with the odd frequencies negated.
  std::span<const std::array<int, kBlockSide>> half;

  /// For a side of 1 to 8, 10, 12 or 14.
  static DctMatrix of_side(int side);

  int weight(int sample, int frequency) const {
    if (sample < std::ssize(half)) return half[sample][frequency];
    return half[side - 1 - sample][frequency] * (frequency % 2 == 0 ? 1 : -1);
  }
};

/// Past these bounds libjpeg's routines overflow, each instruction set in its own way, so no result
/// can be stated and the picture is left to libjpeg. Only damaged files pass the first two.
///
/// A block of samples has a Euclidean norm of at most 1024, and quantising at most doubles that.
/// Below 2048, the sums of the IDCT's first pass fit 16 bits.
constexpr int kLargestBlockNorm = 2040;
/// An IDCT's result, before it is clamped, lies in [-kIdctRange, kIdctRange).
constexpr int kIdctRange = 512;
/// What the fast forward DCT multiplies lies in [-kFastDctRange, kFastDctRange). Only some patterns
/// of pure black and white pass that.
constexpr int kFastDctRange = 8192;

/// What the forward DCT's results are divided by, row by row: the quantiser, times the scale that
/// the transform leaves on each coefficient.
std::array<int, kBlockSamples> divisors_of(const Quantiser& quantiser, bool is_fast_dct);

}  // namespace pixwind::jpeg
