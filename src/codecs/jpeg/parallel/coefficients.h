#pragma once

#include <array>
#include <memory>

#include "codecs/jpeg/decompressor.h"
#include "jpeg/geometry.h"

/// The first half of decoding a JPEG, on several threads: from its Huffman codes to coefficients.
/// An MCU is the group of 8x8 blocks, one or more of each component, that covers a patch of the
/// picture. These decoders take only what is flawless, and leave all else to libjpeg.
namespace pixwind::codecs {

constexpr int kMostMcuCoefficients = D_MAX_BLOCKS_IN_MCU * DCTSIZE2;

/// For 64 times a block's number in an MCU, plus a zigzag position: the coefficient's index.
inline constexpr auto kUnzigzag = [] {
  std::array<std::uint16_t, kMostMcuCoefficients> indices{};
  for (int place = 0; place < kMostMcuCoefficients; ++place) {
    indices[place] = place / DCTSIZE2 * DCTSIZE2 + jpeg::kZigzag[place % DCTSIZE2];
  }
  return indices;
}();

/// A row of MCUs. Any one thread may use it.
class JpegMcuRow {
 public:
  virtual ~JpegMcuRow() = default;

  /// An MCU's blocks, in the order of an interleaved scan; perhaps in `scratch`, and as well
  /// aligned. Columns are asked for from left to right.
  virtual JCOEF* blocks(int column, JCOEF* scratch) = 0;
};

class JpegCoefficients {
 public:
  virtual ~JpegCoefficients() = default;

  /// Null at the first flaw, after which it is not called again. Flaws do not reach back: the rows
  /// before are libjpeg's.
  virtual std::unique_ptr<JpegMcuRow> next_row() = 0;
};

/// `file` has started its only scan, which has the components in order, and has read none of it.
std::unique_ptr<JpegCoefficients> decode_sequential_jpeg(const ReadContext& input,
                                                         const JpegFile& file, int threads);

/// `file` has read its header; `frame` has started a sequential scan of a picture of its shape, and
/// outlives the result. Null unless the scans are in order and make every coefficient exact.
std::unique_ptr<JpegCoefficients> decode_progressive_jpeg(const ReadContext& input,
                                                          const JpegFile& file,
                                                          const JpegFile& frame, int threads);

}  // namespace pixwind::codecs
