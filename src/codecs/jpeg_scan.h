#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "codecs/jpeg_file.h"
#include "codecs/jpeg_huffman.h"
#include "core/buffer.h"

namespace pixwind::codecs {

/// The coefficients of a JPEG that has a single Huffman-coded scan, decoded on several threads.
///
/// The bytes are cut into pieces, and each piece is decoded as if an MCU began at its start. That
/// is seldom so, but a Huffman decoder soon falls into step. The piece before is then carried on
/// until both begin an MCU at the same bit, and from there on the later piece is right. So this
/// needs no restart markers, and its result never depends on the cuts.
class JpegScan {
 public:
  /// Neighbouring MCUs of one row.
  struct Run {
    struct Mcu {
      std::uint32_t bit;
      std::uint32_t first_coefficient;
      JpegLevels levels;  ///< The sums up to it, from the start of its piece.
    };

    int column;
    std::span<const Mcu> mcus;  ///< And one more, which tells where they end.
    const JpegCoefficient* coefficients;
    JpegLevels offsets;  ///< Added to an MCU's sums, they give the true ones.
    std::shared_ptr<const void> owner;
  };

  /// `file` has started its scan, and read none of it.
  JpegScan(const Input& input, const JpegFile& file, int threads);

  /// The next row of MCUs. It is empty, and no more may be asked for, if the data is anything but
  /// flawless; for the last row, if anything but the end marker follows.
  std::vector<Run> next_row();

 private:
  struct Piece;

  /// The part of a piece that is known to be right, and has not been handed out.
  struct Stretch {
    std::shared_ptr<Piece> piece;
    std::size_t next_mcu = 0;
  };

  bool decode_batch();
  void load_bytes(std::size_t wanted);
  void take_marker();
  void guess(Piece& piece, std::uint32_t begin, std::uint32_t end) const;
  bool extend(Piece& piece, std::uint32_t end) const;
  bool is_padding(std::uint32_t bit, std::uint32_t marker) const;
  std::uint8_t* bytes() const { return bytes_.as<std::uint8_t>(); }

  const JpegHuffman huffman_;
  const int threads_;
  const int columns_;
  const int restart_interval_;
  io::Reader reader_;

  // The batch. Positions are bits from its start.
  Buffer bytes_;  // without stuffing and markers
  std::size_t size_ = 0;
  std::vector<std::uint32_t> restarts_;
  std::uint32_t next_bit_ = 0;  // behind the last stretch
  std::deque<Stretch> stretches_;
  int restarts_read_ = 0;
  enum class Ending { NotYet, Proper, Other } ending_ = Ending::NotYet;
  bool damaged_ = false;

  // Where the rows handed out end.
  int rows_left_;
  int left_in_interval_;
  std::size_t next_restart_ = 0;
  JpegLevels levels_{};
};

}  // namespace pixwind::codecs
