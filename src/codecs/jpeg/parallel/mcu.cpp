#include "codecs/jpeg/parallel/mcu.h"

#include <bit>
#include <cstring>
#include <span>

namespace pixwind::codecs {
namespace {

// The steps of the code that ends a block: they take it past any position that a run can reach.
constexpr int kEndOfBlock = 128;

/// How far a symbol moves along the zigzag.
std::uint16_t steps_of(JpegSymbol symbol) {
  return symbol.ends_block() ? kEndOfBlock : symbol.zeros + 1;
}

}  // namespace

/// For each pattern of some bits, the two symbols that it starts with, values and all; or the one.
struct JpegMcuDecoder::AcTable {
  static constexpr int kBits = 11;
  static constexpr int kNone = 1 << 15;  // as the first's steps: not even one fits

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

  // Their places are steps from the coefficient before the pair. The first takes none if it ends
  // the block; the second has the steps of the whole pair, even if that has only one symbol.
  std::array<std::array<JpegCoefficient, 2>, 1 << kBits> pairs;
  std::array<std::uint8_t, 1 << kBits> bits;
  std::array<std::uint8_t, 1 << kBits> count;  // of coefficients: the end of a block is none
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
      // What is left of the window is enough to look up, so that need not wait for the next.
      std::size_t index = window >> (64 - AcTable::kBits);
      window = bit_window(bytes, position);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, index = window >> (64 - AcTable::kBits)) {
        const auto pair = std::bit_cast<std::uint64_t>(table.pairs[index]) + place * 0x1'0000'0001;
        if (static_cast<std::uint16_t>(pair) >= last) [[unlikely]] {  // long, or the block's last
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
    if (place - last - 1 < 16) return nullptr;  // a run of zeros has left the block
    place = last + 1;
  }
  bit = position;
  return to;
}

}  // namespace pixwind::codecs
