#include "jpeg/dct.h"

#include <cmath>
#include <numbers>
#include <stdexcept>

namespace pixwind::jpeg {
namespace {

// Each row is libjpeg's response to one coefficient at a time. The weights lie within a few units
// of sqrt(2) cos((2x + 1) u pi / (2 side)) in 13-bit fixed point, but those units decide pixels.
// The sides 2 and 4 are instead the means of the full transform's samples.
using Weights = std::array<int, kBlockSide>;
constexpr Weights kSide1[] = {
    {8192, 0, 0, 0, 0, 0, 0, 0},
};
constexpr Weights kSide2[] = {
    {32768, 29692, 0, -10426, 0, 6967, 0, -5906},
};
constexpr Weights kSide3[] = {
    {8192, 10033, 5793, 0, 0, 0, 0, 0},
    {8192, 0, -11586, 0, 0, 0, 0, 0},
};
constexpr Weights kSide4[] = {
    {16384, 20995, 15137, 7373, 0, -4926, -6270, -4176},
    {16384, 8697, -15137, -17799, 0, 11893, 6270, -1730},
};
constexpr Weights kSide5[] = {
    {8192, 11019, 9372, 6810, 3580, 0, 0, 0},
    {8192, 6810, -3580, -11018, -9372, 0, 0, 0},
    {8192, 0, -11584, 0, 11584, 0, 0, 0},
};
constexpr Weights kSide6[] = {
    {8192, 11190, 10033, 8192, 5793, 2998, 0, 0},
    {8192, 8192, 0, -8192, -11586, -8192, 0, 0},
    {8192, 2998, -10033, -8192, 5793, 11190, 0, 0},
};
constexpr Weights kSide7[] = {
    {8192, 11295, 10438, 9058, 7223, 5027, 2578, 0},
    {8192, 9058, 2578, -5027, -10438, -11295, -7223, 0},
    {8192, 5027, -7223, -11295, -2578, 9058, 10438, 0},
    {8192, 0, -11585, 0, 11585, 0, -11585, 0},
};
constexpr Weights kSide8[] = {
    {8192, 11363, 10703, 9633, 8192, 6437, 4433, 2260},
    {8192, 9633, 4433, -2259, -8192, -11362, -10704, -6436},
    {8192, 6437, -4433, -11362, -8192, 2261, 10704, 9633},
    {8192, 2260, -10703, -6436, 8192, 9633, -4433, -11363},
};
constexpr Weights kSide10[] = {
    {8192, 11443, 11019, 10322, 9373, 8192, 6810, 5260},
    {8192, 10323, 6810, 1812, -3580, -8192, -11018, -11442},
    {8192, 8192, 0, -8192, -11586, -8192, 0, 8192},
    {8192, 5260, -6810, -11442, -3580, 8192, 11018, 1812},
    {8192, 1812, -11019, -5260, 9373, 8192, -6810, -10322},
};
constexpr Weights kSide12[] = {
    {8192, 11487, 11190, 10703, 10033, 9192, 8192, 7053},
    {8192, 10703, 8192, 4433, 0, -4433, -8192, -10703},
    {8192, 9192, 2998, -4433, -10033, -11485, -8192, -1512},
    {8192, 7053, -2998, -10703, -10033, -1512, 8192, 11486},
    {8192, 4433, -8192, -10704, 0, 10704, 8192, -4433},
    {8192, 1513, -11190, -4433, 10033, 7053, -8192, -9191},
};
constexpr Weights kSide14[] = {
    {8192, 11513, 11295, 10935, 10438, 9810, 9058, 8192},
    {8192, 10935, 9058, 6164, 2578, -1297, -5026, -8192},
    {8192, 9810, 5027, -1297, -7223, -10934, -11295, -8192},
    {8192, 8192, 0, -8192, -11586, -8192, 0, 8192},
    {8192, 6164, -5027, -11512, -7223, 3826, 11295, 8192},
    {8192, 3826, -9058, -9809, 2578, 11512, 5026, -8192},
    {8192, 1297, -11295, -3826, 10438, 6164, -9058, -8192},
};

}  // namespace

DctMatrix DctMatrix::of_side(int side) {
  switch (side) {
    case 1: return {1, 0, kSide1};
    case 2: return {2, 2, kSide2};
    case 3: return {3, 0, kSide3};
    case 4: return {4, 1, kSide4};
    case 5: return {5, 0, kSide5};
    case 6: return {6, 0, kSide6};
    case 7: return {7, 0, kSide7};
    case 8: return {8, 0, kSide8};
    case 10: return {10, 0, kSide10};
    case 12: return {12, 0, kSide12};
    case 14: return {14, 0, kSide14};
    default: throw std::logic_error("there is no IDCT of this size");
  }
}

std::array<int, kBlockSamples> divisors_of(const Quantiser& quantiser, bool is_fast_dct) {
  // The fast transform, of Arai, Agui and Nakajima, leaves out a factor for each frequency. libjpeg
  // keeps their products in 14-bit fixed point.
  static const std::array<int, kBlockSamples> fast_scales = [] {
    const auto factor = [](int frequency) {
      return frequency == 0 ? 1 : std::numbers::sqrt2 * std::cos(frequency * std::numbers::pi / 16);
    };
    std::array<int, kBlockSamples> scales;
    for (int i = 0; i < kBlockSamples; ++i) {
      scales[i] =
          static_cast<int>(std::lround(16384 * factor(i / kBlockSide) * factor(i % kBlockSide)));
    }
    return scales;
  }();

  // Both transforms also leave a factor of 8.
  std::array<int, kBlockSamples> divisors;
  for (int i = 0; i < kBlockSamples; ++i) {
    divisors[i] = is_fast_dct ? (quantiser[i] * fast_scales[i] + 1024) >> 11 : 8 * quantiser[i];
  }
  return divisors;
}

}  // namespace pixwind::jpeg
