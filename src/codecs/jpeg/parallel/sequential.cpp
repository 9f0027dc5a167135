// The bytes of the scan are cut into pieces, and each piece is decoded as if an MCU began at its
// start. That is seldom so, but a Huffman decoder soon falls into step. The piece before is then
// carried on until both begin an MCU at the same bit, and from there on the later piece is right.
// So this needs no restart markers, and its result never depends on the cuts.

#include <algorithm>
#include <deque>

#include "codecs/jpeg/parallel/mcu.h"
#include "core/buffer.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

// Falling into step takes a few hundred bytes, which are decoded twice.
constexpr std::size_t kJpegPieceBytes = 64 << 10;

struct JpegMcu {
  std::uint32_t bit;
  std::uint32_t first_coefficient;
  JpegLevels levels;  // the sums up to it, from the start of its piece
};

/// MCUs that follow one another from a bit that may be a guess.
struct JpegPiece {
  /// Forgets the MCUs, and makes `bit` the start of the next.
  void begin_at(std::uint32_t bit) { mcus.assign(1, {.bit = bit}); }

  /// Where the next MCU's coefficients go.
  JpegCoefficient* room() {
    const std::size_t used = mcus.back().first_coefficient;
    if (coefficients.capacity() <
        (used + JpegMcuDecoder::kMostCoefficients) * sizeof(JpegCoefficient)) {
      Buffer larger(2 * coefficients.capacity());
      std::memcpy(larger.data(), coefficients.data(), used * sizeof(JpegCoefficient));
      coefficients = std::move(larger);
    }
    return coefficients.as<JpegCoefficient>() + used;
  }

  std::uint32_t end_bit() const { return mcus.back().bit; }

  std::vector<JpegMcu> mcus;  // the last is yet to be decoded
  Buffer coefficients{2 * kJpegPieceBytes * sizeof(JpegCoefficient)};
};

class SequentialJpegRow final : public JpegMcuRow {
 public:
  /// Neighbouring MCUs.
  struct Run {
    int column;
    std::span<const JpegMcu> mcus;  // and one more, which tells where they end
    JpegLevels offsets;             // added to an MCU's sums, they give the true ones
    std::shared_ptr<const JpegPiece> piece;
  };

  SequentialJpegRow(std::vector<Run> runs, std::span<const int> components)
      : runs_(std::move(runs)), components_(components) {}

  JCOEF* blocks(int column, JCOEF* scratch) override {
    while (next_run_ < runs_.size() && runs_[next_run_].column <= column) ++next_run_;
    const Run& run = runs_[next_run_ - 1];
    const JpegMcu* const mcu = &run.mcus[column - run.column];
    const auto* const coefficients = run.piece->coefficients.as<const JpegCoefficient>();
    std::fill_n(scratch, components_.size() * DCTSIZE2, 0);
#pragma GCC unroll 4
    for (const auto [place, value] : std::span(coefficients + mcu[0].first_coefficient,
                                               coefficients + mcu[1].first_coefficient)) {
      scratch[kUnzigzag[place]] = value;
    }
    JpegLevels levels = mcu->levels;
    for (JCOEF* block = scratch; const int component : components_) {
      levels[component] += block[0];
      block[0] = static_cast<JCOEF>(levels[component] + run.offsets[component]);
      block += DCTSIZE2;
    }
    return scratch;
  }

 private:
  const std::vector<Run> runs_;
  const std::span<const int> components_;  // of each block of an MCU
  std::size_t next_run_ = 0;
};

class SequentialJpeg final : public JpegCoefficients {
 public:
  SequentialJpeg(const ReadContext& input, const JpegFile& file, int threads)
      : decoder_(file),
        threads_(threads),
        components_(file.MCU_membership, file.blocks_in_MCU),
        columns_(static_cast<int>(file.MCUs_per_row)),
        restart_interval_(static_cast<int>(file.restart_interval)),
        reader_(input.file),
        rows_left_(static_cast<int>(file.MCU_rows_in_scan)),
        left_in_interval_(restart_interval_) {
    reader_.seek(file.position());
  }

  std::unique_ptr<JpegMcuRow> next_row() override {
    std::vector<SequentialJpegRow::Run> runs;
    for (int column = 0; column < columns_;) {
      if (stretches_.empty() && !decode_batch()) return nullptr;
      auto& [piece, next_mcu] = stretches_.front();
      std::span<const JpegMcu> mcus = std::span(piece->mcus).subspan(next_mcu);
      int count = std::min(static_cast<int>(mcus.size()) - 1, columns_ - column);
      if (count == 0) {
        stretches_.pop_front();
        continue;
      }
      if (restart_interval_ > 0) {
        // The pieces pass any marker that they meet. It must lie where the count says.
        const auto next_marker = [&] {
          return next_restart_ < restarts_.size() ? restarts_[next_restart_] : ~std::uint32_t{0};
        };
        if (left_in_interval_ == 0) {
          if (mcus[0].bit != next_marker()) return nullptr;
          ++next_restart_;
          left_in_interval_ = restart_interval_;
          levels_ = {};
        }
        count = std::min(count, left_in_interval_);
        left_in_interval_ -= count;
        if (mcus[count - 1].bit >= next_marker()) return nullptr;
      }
      mcus = mcus.first(count + 1);
      SequentialJpegRow::Run run{column, mcus, {}, piece};
      for (std::size_t i = 0; i < levels_.size(); ++i) {
        run.offsets[i] = levels_[i] - mcus.front().levels[i];
        levels_[i] = run.offsets[i] + mcus.back().levels[i];
      }
      runs.push_back(std::move(run));
      next_mcu += count;
      column += count;
    }
    if (--rows_left_ == 0 &&
        (end_marker_ != JPEG_EOI || 8 * size_ - runs.back().mcus.back().bit >= 8)) {
      return nullptr;
    }
    return std::make_unique<SequentialJpegRow>(std::move(runs), components_);
  }

 private:
  /// The part of a piece that is known to be right, and has not been handed out.
  struct Stretch {
    std::shared_ptr<JpegPiece> piece;
    std::size_t next_mcu = 0;
  };

  /// False if there is nothing more to decode.
  bool decode_batch() {
    if (damaged_ || end_marker_ != 0) return false;
    load_bytes(threads_ * kJpegPieceBytes);
    // An MCU that may reach past the bytes at hand waits for the next batch.
    const std::size_t usable = end_marker_ == 0 ? size_ - JpegMcuDecoder::kMostBytes : size_;
    const int count = std::clamp(static_cast<int>(2 * usable / kJpegPieceBytes), 1, threads_);
    const auto cut = [&](int index) {
      return static_cast<std::uint32_t>(usable * index / count * 8);
    };

    std::vector<std::shared_ptr<JpegPiece>> pieces(count);
    parallel_for(count, threads_, [&](int index, int /*slot*/) {
      pieces[index] = std::make_shared<JpegPiece>();
      if (index > 0) return guess(*pieces[index], cut(index), cut(index + 1));
      pieces[0]->begin_at(next_bit_);
      damaged_ = !extend(*pieces[0], cut(1));
    });

    stretches_.push_back({pieces[0]});
    for (const std::shared_ptr<JpegPiece>& later : std::span(pieces).subspan(1)) {
      JpegPiece& known = *stretches_.back().piece;
      for (std::size_t i = 0; i < later->mcus.size() && !damaged_; ++i) {
        damaged_ = !extend(known, later->mcus[i].bit);
        if (damaged_ || known.end_bit() != later->mcus[i].bit) continue;
        stretches_.push_back({later, i});
        break;
      }
    }
    JpegPiece& last = *stretches_.back().piece;
    if (!damaged_) damaged_ = !extend(last, cut(count));
    next_bit_ = last.end_bit();
    return true;
  }

  /// Drops the bytes that are decoded, and appends `wanted` more, or as many as there are.
  void load_bytes(std::size_t wanted) {
    const std::size_t dropped = next_bit_ / 8;
    next_bit_ %= 8;
    size_ -= dropped;
    restarts_.erase(restarts_.begin(), restarts_.begin() + std::exchange(next_restart_, 0));
    for (std::uint32_t& restart : restarts_) restart -= 8 * dropped;

    const std::size_t full = size_ + std::min<std::int64_t>(wanted, reader_.remaining() + 1);
    const Buffer before = std::exchange(bytes_, Buffer(full + JpegMcuDecoder::kMostBytes));
    std::copy_n(before.as<std::uint8_t>() + dropped, size_, bytes());
    while (const int marker = copy_jpeg_scan(reader_, bytes(), size_, full)) {
      const auto bit = static_cast<std::uint32_t>(8 * size_);
      if (restart_interval_ == 0 || marker != JPEG_RST0 + restarts_read_++ % 8 ||
          (!restarts_.empty() && restarts_.back() == bit)) {
        end_marker_ = marker;
        break;
      }
      restarts_.push_back(bit);
    }
    std::fill_n(bytes() + size_, JpegMcuDecoder::kMostBytes, 0);
  }

  void guess(JpegPiece& piece, std::uint32_t begin, std::uint32_t end) const {
    // Each fault shows that the guess was wrong. Many suggest damage, which guessing only prolongs.
    constexpr int kMostGuesses = 256;
    piece.begin_at(begin);
    for (int guesses = 1; !extend(piece, end) && guesses < kMostGuesses; ++guesses) {
      piece.begin_at(piece.end_bit() + 1);
    }
  }

  /// Adds the MCUs that begin before `end`. False if it meets something else.
  bool extend(JpegPiece& piece, std::uint32_t end) const {
    auto restart = std::upper_bound(restarts_.begin(), restarts_.end(), piece.end_bit());
    for (JpegMcu next = piece.mcus.back(); next.bit < end;) {
      const std::uint32_t marker = restart != restarts_.end() ? *restart : 8 * size_;
      if (marker - next.bit < 8 && is_padding(next.bit, marker)) {
        piece.mcus.back().bit = next.bit = marker;
        if (restart == restarts_.end()) break;
        ++restart;
        continue;
      }
      const JpegCoefficient* const after =
          decoder_.decode(bytes(), next.bit, next.levels, piece.room());
      if (after == nullptr || next.bit > marker) return false;
      next.first_coefficient = after - piece.coefficients.as<JpegCoefficient>();
      piece.mcus.push_back(next);
    }
    return true;
  }

  /// No code is all ones, so these bits cannot start an MCU.
  bool is_padding(std::uint32_t bit, std::uint32_t marker) const {
    const unsigned ones = (1U << (marker - bit)) - 1;
    return (bytes()[bit / 8] & ones) == ones;
  }

  std::uint8_t* bytes() const { return bytes_.as<std::uint8_t>(); }

  const JpegMcuDecoder decoder_;
  const int threads_;
  const std::span<const int> components_;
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
  int end_marker_ = 0;  // 0 until the scan's end has been met
  bool damaged_ = false;

  // Where the rows handed out end.
  int rows_left_;
  int left_in_interval_;
  std::size_t next_restart_ = 0;
  JpegLevels levels_{};
};

}  // namespace

std::unique_ptr<JpegCoefficients> decode_sequential_jpeg(const ReadContext& input,
                                                         const JpegFile& file, int threads) {
  return std::make_unique<SequentialJpeg>(input, file, threads);
}

}  // namespace pixwind::codecs
