#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "codecs/jpeg/common.h"
#include "io/input_file.h"

/// The bits of a JPEG's scans, and their Huffman codes.
namespace pixwind::codecs {

/// Copies a scan's bytes, without their stuffing, to `bytes + size`, and adds to `size`. Returns 0
/// once that is `full`, or else the marker that it has met and passed: -1 if there is no proper
/// one.
int copy_jpeg_scan(io::Reader& reader, std::uint8_t* bytes, std::size_t& size, std::size_t full);

/// The bits from `bit` on, from the top down; the first 57 are valid. It reads 8 bytes.
inline std::uint64_t bit_window(const std::uint8_t* bytes, std::size_t bit) {
  std::uint64_t word;
  std::memcpy(&word, bytes + bit / 8, sizeof word);
  return __builtin_bswap64(word) << bit % 8;
}

/// What a code stands for. A value of 0 bits with fewer than 15 zeros ends a block of AC codes.
struct JpegSymbol {
  std::uint8_t bits = 0;   ///< Of the code and the value behind it; 0 if there is no such code.
  std::uint8_t zeros = 0;  ///< The coefficients to pass before the value.
  std::uint16_t mask = 0;  ///< Of the value.

  bool ends_block() const { return mask == 0 && zeros != 15; }

  /// For the code at the top of `window`. A negative value is stored as its ones' complement.
  std::int16_t value(std::uint64_t window) const {
    const std::uint32_t stored = std::rotl(window, bits) & mask;
    return static_cast<std::int16_t>(stored - (2 * stored > mask ? 0 : mask));
  }
};

/// The look-up tables that find a Huffman table's symbol from the next bits.
class JpegCodes {
 public:
  /// The table is valid, as jpeg::HuffmanTable says.
  explicit JpegCodes(const JHUFF_TBL& table);

  /// For the code at the top of `window`.
  JpegSymbol symbol(std::uint64_t window) const {
    const JpegSymbol found = short_[window >> (64 - kShortBits)];
    if (found.bits != 0) [[likely]] {
      return found;
    }
    const std::size_t index = (window >> 48) - first_long_;
    return index < long_.size() ? long_[index] : JpegSymbol{};
  }

 private:
  static constexpr int kShortBits = 10;

  std::array<JpegSymbol, 1 << kShortBits> short_;
  std::uint32_t first_long_ = 0;  // the lowest 16 bits that start with no short code
  std::vector<JpegSymbol> long_;  // for those and the ones after it
};

}  // namespace pixwind::codecs
