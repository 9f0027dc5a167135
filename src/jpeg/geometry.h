#pragma once

#include <array>
#include <cstdint>

#include "base/integers.h"

/// Sequential 8-bit JPEG as plain values, which the codec and the back ends both understand. The
/// codec reads and writes the markers; a back end may do everything between them and the pixels.
namespace pixwind::jpeg {

constexpr int kBlockSide = 8;
constexpr int kBlockSamples = 64;
constexpr int kMostComponents = 3;

/// For each position of the zigzag scan, the coefficient's index in its block, row by row.
inline constexpr auto kZigzag = [] {
  std::array<std::uint8_t, kBlockSamples> indices{};
  int position = 0;
  for (int diagonal = 0; diagonal < 2 * kBlockSide - 1; ++diagonal) {
    for (int i = 0; i <= diagonal; ++i) {
      const int y = diagonal % 2 == 1 ? i : diagonal - i;
      const int x = diagonal - y;
      if (x < kBlockSide && y < kBlockSide) indices[position++] = y * kBlockSide + x;
    }
  }
  return indices;
}();

/// A block's quantised coefficients, in zigzag order. The first, the DC, is not a difference.
using Block = std::array<std::int16_t, kBlockSamples>;

/// A quantisation table, row by row.
using Quantiser = std::array<std::uint16_t, kBlockSamples>;

/// A component's sampling factors: how many of its blocks lie across and down one MCU. Each is 1
/// or 2.
struct Factors {
  int across = 1;
  int down = 1;

  int blocks() const { return across * down; }
};

/// A block's component, and its column and row among that component's blocks.
struct BlockPlace {
  int component;
  int column;
  int row;
};

/// How a gray or YCbCr picture is cut into blocks. An MCU (minimum coded unit) is the blocks of all
/// components that cover one patch. The scan takes the MCUs row by row, and blocks are numbered in
/// the order of the scan.
struct Geometry {
  int width = 0;
  int height = 0;
  int components = 0;  ///< 1 or 3.

  /// The luma's are the largest. Those of gray are 1x1.
  std::array<Factors, kMostComponents> factors;

  int mcu_columns() const { return ceil_div(width, kBlockSide * factors[0].across); }
  int mcu_rows() const { return ceil_div(height, kBlockSide * factors[0].down); }
  int mcus() const { return mcu_columns() * mcu_rows(); }
  int mcu_blocks() const { return first_block_of(components); }
  int blocks() const { return mcus() * mcu_blocks(); }

  /// The number, inside an MCU, of the component's first block.
  int first_block_of(int component) const {
    int first = 0;
    for (int before = 0; before < component; ++before) first += factors[before].blocks();
    return first;
  }

  BlockPlace place_of(int block) const {
    const int mcu = block / mcu_blocks();
    int inside = block % mcu_blocks();
    int component = 0;
    while (inside >= factors[component].blocks()) inside -= factors[component++].blocks();
    const Factors& own = factors[component];
    return {component, mcu % mcu_columns() * own.across + inside % own.across,
            mcu / mcu_columns() * own.down + inside / own.across};
  }
};

}  // namespace pixwind::jpeg
