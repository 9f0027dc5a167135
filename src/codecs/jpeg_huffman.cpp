#include "codecs/jpeg_huffman.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

namespace pixwind::codecs {
namespace {

// The steps of the code that ends a block: they take it past any position that a run can reach.
constexpr int kEndOfBlock = 128;

/// What a code stands for.
struct JpegSymbol {
  std::uint8_t bits = 0;   // of the code and the value behind it; 0 if there is no such code
  std::uint8_t steps = 0;  // along the zigzag
  std::uint16_t mask = 0;  // of the value

  /// For the code at the top of `window`. A negative value is stored as its ones' complement.
  std::int16_t value(std::uint64_t window) const {
    const std::uint32_t stored = std::rotl(window, bits) & mask;
    return static_cast<std::int16_t>(stored - (2 * stored > mask ? 0 : mask));
  }
};

/// For each pattern of some bits, the two symbols that it starts with, values and all; or the one.
struct JpegPairs {
  static constexpr int kBits = 11;
  static constexpr int kNone = 1 << 15;  // as the first's steps: not even one fits

  template <class T>
  using Column = std::array<T, 1 << kBits>;

  // Their places are steps from the coefficient before the pair. The first takes none if it ends
  // the block; the second has the steps of the whole pair, even if that has only one symbol.
  Column<std::array<JpegCoefficient, 2>> coefficients;
  Column<std::uint8_t> bits;
  Column<std::uint8_t> count;  // of coefficients: the end of a block is none
};

/// The bits from `bit` on, from the top down; the first 57 are valid.
std::uint64_t bit_window(const std::uint8_t* bytes, std::size_t bit) {
  std::uint64_t word;
  std::memcpy(&word, bytes + bit / 8, sizeof word);
  return __builtin_bswap64(word) << bit % 8;
}

}  // namespace

class JpegHuffman::Table {
 public:
  Table(const JHUFF_TBL& stored, bool is_dc) {
    const std::uint8_t* next = stored.huffval;
    std::uint32_t code = 0;  // padded to 16 bits
    for (int length = 1; length <= 16; ++length) {
      const std::uint32_t span = 1U << (16 - length);
      for (int i = 0; i < stored.bits[length]; ++i, ++next, code += span) {
        const int zeros = *next >> 4;
        const int size = *next & 15;
        const bool ends_block = !is_dc && size == 0 && zeros != 15;
        const JpegSymbol symbol{static_cast<std::uint8_t>(length + size),
                                static_cast<std::uint8_t>(ends_block ? kEndOfBlock : zeros + 1),
                                static_cast<std::uint16_t>((1 << size) - 1)};
        if (length <= kShortBits) {
          std::fill_n(&short_[code >> (16 - kShortBits)], span >> (16 - kShortBits), symbol);
          first_long_ = code + span;
        } else {
          long_.insert(long_.end(), span, symbol);
        }
      }
    }
    for (std::size_t i = 0; i < pairs_.bits.size() && !is_dc; ++i) set_pair(i);
  }

  /// For the code at the top of `window`.
  JpegSymbol symbol(std::uint64_t window) const {
    const JpegSymbol found = short_[window >> (64 - kShortBits)];
    if (found.bits != 0) return found;
    const std::size_t index = (window >> 48) - first_long_;
    return index < long_.size() ? long_[index] : JpegSymbol{};
  }

  const JpegPairs& pairs() const { return pairs_; }

 private:
  static constexpr int kShortBits = 10;

  void set_pair(std::size_t index) {
    const std::uint64_t window = std::uint64_t{index} << (64 - JpegPairs::kBits);
    const auto fits = [](JpegSymbol symbol, int after) {
      return symbol.bits > 0 && after + symbol.bits <= JpegPairs::kBits;
    };
    auto& [one, two] = pairs_.coefficients[index];
    const JpegSymbol first = symbol(window);
    one = two = {first.steps, first.value(window)};
    pairs_.bits[index] = first.bits;
    pairs_.count[index] = first.steps != kEndOfBlock ? 1 : 0;
    if (!fits(first, 0)) {
      one.place = JpegPairs::kNone;
    } else if (first.steps == kEndOfBlock) {
      one.place = 0;
    } else if (const JpegSymbol second = symbol(window << first.bits); fits(second, first.bits)) {
      two.place += second.steps;
      two.value = second.value(window << first.bits);
      pairs_.bits[index] += second.bits;
      pairs_.count[index] += second.steps != kEndOfBlock ? 1 : 0;
    }
  }

  JpegPairs pairs_;
  std::array<JpegSymbol, 1 << kShortBits> short_;
  std::uint32_t first_long_ = 0;  // the lowest 16 bits that start with no short code
  std::vector<JpegSymbol> long_;  // for those and the ones after it
};

JpegHuffman::JpegHuffman(const jpeg_decompress_struct& file) {
  std::array<std::shared_ptr<const Table>, NUM_HUFF_TBLS> dc_tables;
  std::array<std::shared_ptr<const Table>, NUM_HUFF_TBLS> ac_tables;
  for (const int component : std::span(file.MCU_membership, file.blocks_in_MCU)) {
    const int dc = file.cur_comp_info[component]->dc_tbl_no;
    const int ac = file.cur_comp_info[component]->ac_tbl_no;
    if (!dc_tables[dc]) dc_tables[dc] = std::make_shared<Table>(*file.dc_huff_tbl_ptrs[dc], true);
    if (!ac_tables[ac]) ac_tables[ac] = std::make_shared<Table>(*file.ac_huff_tbl_ptrs[ac], false);
    blocks_.push_back({component, dc_tables[dc], ac_tables[ac]});
  }
}

JpegCoefficient* JpegHuffman::decode(const std::uint8_t* bytes, std::uint32_t& bit,
                                     JpegLevels& levels, JpegCoefficient* to) const {
  std::size_t position = bit;
  std::size_t place = 0;
  for (const Block& block : blocks_) {
    std::uint64_t window = bit_window(bytes, position);
    const JpegSymbol dc = block.dc->symbol(window);
    if (dc.bits == 0) return nullptr;
    *to++ = {static_cast<std::uint16_t>(place), dc.value(window)};
    levels[block.component] += dc.value(window);
    position += dc.bits;
    window <<= dc.bits;

    const JpegPairs& pairs = block.ac->pairs();
    const std::size_t last = place + DCTSIZE2 - 1;
    do {
      // What is left of the window is enough to look up, so that need not wait for the next.
      std::size_t index = window >> (64 - JpegPairs::kBits);
      window = bit_window(bytes, position);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, index = window >> (64 - JpegPairs::kBits)) {
        const auto pair =
            std::bit_cast<std::uint64_t>(pairs.coefficients[index]) + place * 0x1'0000'0001;
        if (static_cast<std::uint16_t>(pair) >= last) [[unlikely]] {  // long, or the block's last
          window = bit_window(bytes, position);
          const JpegSymbol symbol = block.ac->symbol(window);
          if (symbol.bits == 0) return nullptr;
          place += symbol.steps;
          *to = {static_cast<std::uint16_t>(place), symbol.value(window)};
          to += symbol.steps != kEndOfBlock ? 1 : 0;
          position += symbol.bits;
          window <<= symbol.bits;
          break;
        }
        const int bits = pairs.bits[index];
        window <<= bits;
        position += bits;
        place += pairs.coefficients[index][1].place;
        const int count = pairs.count[index];
        std::memcpy(to, &pair, sizeof pair);
        to += count;
        if (place >= last) break;
      }
    } while (place < last);
    if (place - last - 1 < 16) return nullptr;  // a run of zeros has left the block
    place = last + 1;
  }
  bit = position;
  return to;
}

}  // namespace pixwind::codecs
