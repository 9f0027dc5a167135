#pragma once

#include "codecs/common/bytes.h"
#include "codecs/jpeg/parallel/huffman.h"
#include "jpeg/encoding.h"

namespace pixwind::codecs {

/// Joins pieces of a picture, which libjpeg has coded apart with its standard Huffman tables, into
/// one scan with tables fitted to it. That gives a device's bytes. libjpeg can fit tables too, but
/// on one thread, and at twice the cost.
class JpegRecoder {
 public:
  /// `compressor` has the settings that the pieces are coded with.
  explicit JpegRecoder(const jpeg_compress_struct& compressor);

  /// Makes room for this many pieces in all.
  void resize(std::size_t pieces) { pieces_.resize(pieces); }

  /// Takes the symbols out of the scan of a piece of `rows` rows. Threads may take different
  /// pieces.
  void take(std::size_t index, ByteSpan coded, int rows);

  /// Follows the last piece.
  jpeg::CodedScan join(int threads);

 private:
  /// A symbol, and the bits of the value that follows its code.
  struct Token {
    std::uint16_t symbol;  ///< Plus 256 times the table: luma DC, luma AC, chroma DC or chroma AC.
    std::uint16_t value;
  };

  struct Piece {
    std::vector<Token> tokens;
    jpeg::SymbolCounts counts;

    /// For each component: where its first DC is, and the values of its first and its last.
    std::array<std::size_t, MAX_COMPS_IN_SCAN> first_tokens{};
    std::array<int, MAX_COMPS_IN_SCAN> first_dc{}, last_dc{};
  };

  /// Of an MCU.
  struct Block {
    int component;
    int pair;       ///< Of tables.
    bool is_first;  ///< Of its component.
  };

  void continue_dc(const Piece& before, Piece& piece) const;
  static Bytes pack(const Piece& piece, std::span<const jpeg::HuffmanCode> codes, int skipped_bits,
                    std::int64_t bits);

  std::vector<JpegCodes> standard_codes_;  // in the order of Token::symbol
  std::vector<Block> mcu_;
  int mcu_columns_;
  int mcu_height_;
  std::vector<Piece> pieces_;
};

}  // namespace pixwind::codecs
