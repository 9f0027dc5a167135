#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "codecs/jpeg/parallel/coefficients.h"
#include "codecs/jpeg/parallel/huffman.h"

/// Decoding one MCU of a sequential JPEG.
namespace pixwind::codecs {

/// A coefficient that a file spells out. All others are 0.
struct JpegCoefficient {
  std::uint16_t place;  ///< As kUnzigzag takes it.
  std::int16_t value;   ///< At position 0, the difference from the component's block before.
};

/// A sum of such differences for each component. They wrap, as libjpeg's coefficients do.
using JpegLevels = std::array<std::uint16_t, MAX_COMPS_IN_SCAN>;

class JpegMcuDecoder {
 public:
  /// Decoding an MCU writes no more than this.
  static constexpr int kMostCoefficients = kMostMcuCoefficients + 1;

  /// Decoding an MCU reads no farther than this: a coefficient takes less than 4 bytes.
  static constexpr int kMostBytes = 4 * kMostCoefficients + 16;

  /// `file` has started its scan, so libjpeg has checked the tables.
  explicit JpegMcuDecoder(const jpeg_decompress_struct& file);

  /// Decodes the MCU at `bit` of `bytes`, which have no stuffing. Moves `bit` past it, adds to
  /// `levels`, and returns the end of the coefficients written to `to`; or null if it is no MCU.
  JpegCoefficient* decode(const std::uint8_t* bytes, std::uint32_t& bit, JpegLevels& levels,
                          JpegCoefficient* to) const;

 private:
  struct AcTable;

  struct Block {
    int component;
    std::shared_ptr<const JpegCodes> dc;
    std::shared_ptr<const AcTable> ac;
  };

  std::vector<Block> blocks_;
};

}  // namespace pixwind::codecs
