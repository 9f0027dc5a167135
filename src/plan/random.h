#pragma once

#include <cstdint>

/// A counter-based generator: a number depends only on its key and its pixel's position, so any
/// device may compute any part of a picture, in any order.
namespace pixwind::plan {

constexpr std::uint32_t kScrambleFirst = 0x7feb352d;
constexpr std::uint32_t kScrambleSecond = 0x846ca68b;

/// A permutation of the 32-bit integers in which each bit affects all others. The constants are
/// those of Chris Wellons' search for the least biased one.
constexpr std::uint32_t scramble(std::uint32_t n) {
  n = (n ^ n >> 16) * kScrambleFirst;
  n = (n ^ n >> 15) * kScrambleSecond;
  return n ^ n >> 16;
}

/// With one key, two rows would now and then be shifted copies of each other.
struct RowKeys {
  constexpr RowKeys(std::uint32_t key, std::uint32_t y)
      : added(scramble(key + scramble(y))), flipped(scramble(added ^ key)) {}

  std::uint32_t added;
  std::uint32_t flipped;
};

/// A multiple of 2⁻²⁴ in [0, 1).
constexpr float random_unit(RowKeys row, std::uint32_t x) {
  return static_cast<float>(scramble(scramble(x + row.added) ^ row.flipped) >> 8) * 0x1p-24F;
}

}  // namespace pixwind::plan
