#include "codecs/jpeg/parallel/mcu.h"

#include <bit>
#include <cstring>
#include <span>

namespace pixwind::codecs {
namespace {

// A symbol's "steps" are how far it moves along the block's zigzag order. The end-of-block code
// gets more than any run of zeros has, so one comparison ends the loop for a full block or for it.
constexpr int kEndOfBlock = 128;

std::uint16_t steps_of(JpegSymbol symbol) {
  return symbol.ends_block() ? kEndOfBlock : symbol.zeros + 1;
}

}  // namespace

/// A lookup table that decodes up to two AC symbols at once, with their value bits. Its index is
/// the next kBits bits of the scan.
struct JpegMcuDecoder::AcTable {
  static constexpr int kBits = 11;

  // The first symbol's steps if that is longer than kBits. It is past the end of any MCU, which
  // sends the decoder down its slow path.
  static constexpr int kNone = 1 << 15;

  explicit AcTable(const JHUFF_TBL& table) : codes(table) {
    for (std::size_t index = 0; index < bits.size(); ++index) set_pair(index);
  }

  void set_pair(std::size_t index) {
    const std::uint64_t window = std::uint64_t{index} << (64 - kBits);
    const auto fits = [](JpegSymbol symbol, int after) {
      return symbol.bits > 0 && after + symbol.bits <= kBits;
    };
    auto& [one, two] = pairs[index];
    const JpegSymbol first = codes.symbol(window);
    one = two = {steps_of(first), first.value(window)};
    bits[index] = first.bits;
    count[index] = first.ends_block() ? 0 : 1;
    if (!fits(first, 0)) {
      one.place = kNone;
    } else if (first.ends_block()) {
      one.place = 0;
    } else if (const JpegSymbol second = codes.symbol(window << first.bits);
               fits(second, first.bits)) {
      two.place += steps_of(second);
      two.value = second.value(window << first.bits);
      bits[index] += second.bits;
      count[index] += second.ends_block() ? 0 : 1;
    }
  }

  // Each place counts the steps from the coefficient before the pair. If the first symbol ends the
  // block, its place is 0. The second place is always the steps of the whole entry, even if that
  // holds only one symbol.
  std::array<std::array<JpegCoefficient, 2>, 1 << kBits> pairs;
  std::array<std::uint8_t, 1 << kBits> bits;   // that the entry takes from the scan
  std::array<std::uint8_t, 1 << kBits> count;  // of coefficients; an end-of-block code adds none
  JpegCodes codes;
};

JpegMcuDecoder::JpegMcuDecoder(const jpeg_decompress_struct& file) {
  std::array<std::shared_ptr<const JpegCodes>, NUM_HUFF_TBLS> dc_tables;
  std::array<std::shared_ptr<const AcTable>, NUM_HUFF_TBLS> ac_tables;
  for (const int component : std::span(file.MCU_membership, file.blocks_in_MCU)) {
    const int dc = file.cur_comp_info[component]->dc_tbl_no;
    const int ac = file.cur_comp_info[component]->ac_tbl_no;
    if (!dc_tables[dc]) dc_tables[dc] = std::make_shared<JpegCodes>(*file.dc_huff_tbl_ptrs[dc]);
    if (!ac_tables[ac]) ac_tables[ac] = std::make_shared<AcTable>(*file.ac_huff_tbl_ptrs[ac]);
    blocks_.push_back({component, dc_tables[dc], ac_tables[ac]});
  }
}

JpegCoefficient* JpegMcuDecoder::decode(const std::uint8_t* bytes, std::uint32_t& bit,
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

    const AcTable& table = *block.ac;
    const std::size_t last = place + DCTSIZE2 - 1;
    do {
      // The old bit buffer still has enough bits for one lookup, so the lookup and the refill can
      // run side by side. A refill then lasts for four lookups.
      std::size_t index = window >> (64 - AcTable::kBits);
      window = bit_window(bytes, position);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, index = window >> (64 - AcTable::kBits)) {
        // The two coefficients are four 16-bit fields. One 64-bit addition makes both places
        // absolute, and one store writes both; `to` then moves past only those that are real.
        const auto pair = std::bit_cast<std::uint64_t>(table.pairs[index]) + place * 0x1'0000'0001;
        if (static_cast<std::uint16_t>(pair) >= last) [[unlikely]] {
          // The code is too long for the table, or it fills the block, so that the bits after it
          // are the next block's. One symbol is decoded on its own.
          window = bit_window(bytes, position);
          const JpegSymbol symbol = table.codes.symbol(window);
          if (symbol.bits == 0) return nullptr;
          place += steps_of(symbol);
          *to = {static_cast<std::uint16_t>(place), symbol.value(window)};
          to += symbol.ends_block() ? 0 : 1;
          position += symbol.bits;
          window <<= symbol.bits;
          break;
        }
        const int bits = table.bits[index];
        window <<= bits;
        position += bits;
        place += table.pairs[index][1].place;
        const int count = table.count[index];
        std::memcpy(to, &pair, sizeof pair);
        to += count;
        if (place >= last) break;
      }
    } while (place < last);
    // A block ends at its last coefficient, or far past it by the end-of-block code. Only a damaged
    // run of zeros lands 1 to 16 past it. The subtraction wraps around for `place == last`.
    if (place - last - 1 < 16) return nullptr;
    place = last + 1;
  }
  bit = position;
  return to;
}

}  // namespace pixwind::codecs
