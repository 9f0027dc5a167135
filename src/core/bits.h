#pragma once

#include <cstddef>
#include <cstdint>

/// Rows of SampleType::Bit.
namespace pixwind {

inline bool is_white(const std::byte* row, std::ptrdiff_t x) {
  return (static_cast<int>(row[x >> 3]) >> (7 - (x & 7)) & 1) != 0;
}

inline void set_pixel(std::byte* row, std::ptrdiff_t x, bool white) {
  const auto bit = static_cast<std::byte>(0x80 >> (x & 7));
  row[x >> 3] = white ? row[x >> 3] | bit : row[x >> 3] & ~bit;
}

/// Sets the bits after a run of `width` pixels, up to the end of its last byte.
inline void set_spare_bits(std::byte* run, std::ptrdiff_t width, bool to = false) {
  if (width % 8 == 0) return;
  const auto spare = static_cast<std::byte>(0xff >> width % 8);
  run[width / 8] = to ? run[width / 8] | spare : run[width / 8] & ~spare;
}

}  // namespace pixwind
