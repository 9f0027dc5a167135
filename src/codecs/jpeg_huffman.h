#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "codecs/jpeg_common.h"

/// The Huffman coding of a sequential JPEG. An MCU is the group of 8x8 blocks, one or more of each
/// component, that covers a patch of the picture.
namespace pixwind::codecs {

/// A coefficient that a file spells out. All others are 0.
struct JpegCoefficient {
  std::uint16_t place;  ///< 64 times its block's number in the MCU, plus its zigzag position.
  std::int16_t value;   ///< At position 0, the difference from the component's block before.
};

/// A sum of such differences for each component. They wrap, as libjpeg's coefficients do.
using JpegLevels = std::array<std::uint16_t, MAX_COMPS_IN_SCAN>;

class JpegHuffman {
 public:
  /// Decoding an MCU writes no more than this.
  static constexpr int kMostCoefficients = D_MAX_BLOCKS_IN_MCU * DCTSIZE2 + 1;

  /// Decoding an MCU reads no farther than this: a coefficient takes less than 4 bytes.
  static constexpr int kMostBytes = 4 * kMostCoefficients + 16;

  /// `file` has started its scan, so libjpeg has checked the tables.
  explicit JpegHuffman(const jpeg_decompress_struct& file);

  /// Decodes the MCU at `bit` of `bytes`, which have no stuffing. Moves `bit` past it, adds to
  /// `levels`, and returns the end of the coefficients written to `to`; or null if it is no MCU.
  JpegCoefficient* decode(const std::uint8_t* bytes, std::uint32_t& bit, JpegLevels& levels,
                          JpegCoefficient* to) const;

 private:
  class Table;

  struct Block {
    int component;
    std::shared_ptr<const Table> dc;
    std::shared_ptr<const Table> ac;
  };

  std::vector<Block> blocks_;
};

}  // namespace pixwind::codecs
