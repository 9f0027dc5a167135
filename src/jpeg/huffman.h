#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace pixwind::jpeg {

constexpr int kLongestCodeBits = 16;
constexpr int kSymbols = 256;

/// A DC symbol is the number of bits of a value. An AC symbol has that in its low four bits, and in
/// its high four the run of zeros before the value. These two AC symbols have no value.
constexpr int kEndOfBlock = 0x00;
constexpr int kSixteenZeros = 0xf0;

struct HuffmanCode {
  std::uint16_t bits = 0;
  std::uint8_t length = 0;  ///< 0 for a symbol that has no code.
};

/// A Huffman table as a DHT segment holds it.
struct HuffmanTable {
  std::array<std::uint8_t, kLongestCodeBits> counts{};  ///< Of the codes of 1 to 16 bits.
  std::array<std::uint8_t, kSymbols> symbols{};         ///< In the order of their codes.

  /// The table with the shortest output for symbols that occur this often. At least one does.
  static HuffmanTable fitted_to(std::span<const std::uint32_t, kSymbols> frequencies);

  /// Whether libjpeg would take it: its codes fit their lengths, and none is all ones. The
  /// functions below need that.
  bool is_valid(bool is_dc) const;

  /// Calls `visit(symbol, code)` for each code, in rising order.
  template <class Visit>
  void for_each_code(const Visit& visit) const {
    const std::uint8_t* symbol = symbols.data();
    unsigned bits = 0;
    for (std::uint8_t length = 1; length <= kLongestCodeBits; ++length, bits *= 2) {
      for (int i = 0; i < counts[length - 1]; ++i) {
        visit(*symbol++, HuffmanCode{static_cast<std::uint16_t>(bits++), length});
      }
    }
  }

  /// For each symbol, its code.
  std::array<HuffmanCode, kSymbols> codes() const;

  bool operator==(const HuffmanTable&) const = default;
};

/// The two tables that a component's blocks are coded with.
struct ComponentTables {
  HuffmanTable dc;
  HuffmanTable ac;

  bool operator==(const ComponentTables&) const = default;
};

/// The tables of a picture that is written: the luma's, and one pair for both chroma components.
using EncodingTables = std::array<ComponentTables, 2>;

/// How often each symbol of each of those tables occurs.
struct SymbolCounts {
  struct Pair {
    std::array<std::uint32_t, kSymbols> dc{};
    std::array<std::uint32_t, kSymbols> ac{};
  };
  std::array<Pair, 2> pairs;

  SymbolCounts& operator+=(const SymbolCounts& more);

  /// A pair that counts nothing, as the chroma's of a gray picture, gives empty tables.
  EncodingTables fitted_tables() const;

  /// The length of the symbols and their values, under tables that have a code for each.
  std::int64_t bits_under(const EncodingTables& tables) const;
};

}  // namespace pixwind::jpeg
