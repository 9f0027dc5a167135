#include "codecs/jpeg_scan.h"

#include <algorithm>
#include <cstring>

#include "core/integers.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

// Falling into step takes a few hundred bytes, which are decoded twice.
constexpr std::size_t kJpegPieceBytes = 64 << 10;

}  // namespace

/// MCUs that follow one another from a bit that may be a guess.
struct JpegScan::Piece {
  /// Forgets the MCUs, and makes `bit` the start of the next.
  void begin_at(std::uint32_t bit) { mcus.assign(1, {.bit = bit}); }

  /// Where the next MCU's coefficients go.
  JpegCoefficient* room() {
    const std::size_t used = mcus.back().first_coefficient;
    if (coefficients.capacity() <
        (used + JpegHuffman::kMostCoefficients) * sizeof(JpegCoefficient)) {
      Buffer larger(2 * coefficients.capacity());
      std::memcpy(larger.data(), coefficients.data(), used * sizeof(JpegCoefficient));
      coefficients = std::move(larger);
    }
    return coefficients.as<JpegCoefficient>() + used;
  }

  std::uint32_t end_bit() const { return mcus.back().bit; }

  std::vector<Run::Mcu> mcus;  // the last is yet to be decoded
  Buffer coefficients{2 * kJpegPieceBytes * sizeof(JpegCoefficient)};
};

JpegScan::JpegScan(const Input& input, const JpegFile& file, int threads)
    : huffman_(file),
      threads_(threads),
      columns_(static_cast<int>(file.MCUs_per_row)),
      restart_interval_(static_cast<int>(file.restart_interval)),
      reader_(input.file),
      rows_left_(static_cast<int>(file.MCU_rows_in_scan)),
      left_in_interval_(restart_interval_) {
  reader_.seek(file.position());
}

std::vector<JpegScan::Run> JpegScan::next_row() {
  std::vector<Run> runs;
  for (int column = 0; column < columns_;) {
    if (stretches_.empty() && !decode_batch()) return {};
    auto& [piece, next_mcu] = stretches_.front();
    std::span<const Run::Mcu> mcus = std::span(piece->mcus).subspan(next_mcu);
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
        if (mcus[0].bit != next_marker()) return {};
        ++next_restart_;
        left_in_interval_ = restart_interval_;
        levels_ = {};
      }
      count = std::min(count, left_in_interval_);
      left_in_interval_ -= count;
      if (mcus[count - 1].bit >= next_marker()) return {};
    }
    mcus = mcus.first(count + 1);
    Run run{column, mcus, piece->coefficients.as<JpegCoefficient>(), {}, piece};
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      run.offsets[i] = levels_[i] - mcus.front().levels[i];
      levels_[i] = run.offsets[i] + mcus.back().levels[i];
    }
    runs.push_back(std::move(run));
    next_mcu += count;
    column += count;
  }
  if (--rows_left_ > 0) return runs;
  const bool is_whole = ending_ == Ending::Proper && 8 * size_ - runs.back().mcus.back().bit < 8;
  return is_whole ? runs : std::vector<Run>{};
}

/// False if there is nothing more to decode.
bool JpegScan::decode_batch() {
  if (damaged_ || ending_ != Ending::NotYet) return false;
  load_bytes(threads_ * kJpegPieceBytes);
  // An MCU that may reach past the bytes at hand waits for the next batch.
  const std::size_t usable = ending_ == Ending::NotYet ? size_ - JpegHuffman::kMostBytes : size_;
  const int count = std::clamp(static_cast<int>(2 * usable / kJpegPieceBytes), 1, threads_);
  const auto cut = [&](int index) {
    return static_cast<std::uint32_t>(usable * index / count * 8);
  };

  std::vector<std::shared_ptr<Piece>> pieces(count);
  parallel_for(count, threads_, [&](int index, int /*slot*/) {
    pieces[index] = std::make_shared<Piece>();
    if (index > 0) return guess(*pieces[index], cut(index), cut(index + 1));
    pieces[0]->begin_at(next_bit_);
    damaged_ = !extend(*pieces[0], cut(1));
  });

  stretches_.push_back({pieces[0]});
  for (const std::shared_ptr<Piece>& later : std::span(pieces).subspan(1)) {
    Piece& known = *stretches_.back().piece;
    for (std::size_t i = 0; i < later->mcus.size() && !damaged_; ++i) {
      damaged_ = !extend(known, later->mcus[i].bit);
      if (damaged_ || known.end_bit() != later->mcus[i].bit) continue;
      stretches_.push_back({later, i});
      break;
    }
  }
  Piece& last = *stretches_.back().piece;
  if (!damaged_) damaged_ = !extend(last, cut(count));
  next_bit_ = last.end_bit();
  return true;
}

/// Drops the bytes that are decoded, and appends `wanted` more, or as many as there are.
void JpegScan::load_bytes(std::size_t wanted) {
  const std::size_t dropped = next_bit_ / 8;
  next_bit_ %= 8;
  size_ -= dropped;
  restarts_.erase(restarts_.begin(), restarts_.begin() + std::exchange(next_restart_, 0));
  for (std::uint32_t& restart : restarts_) restart -= 8 * dropped;

  const std::size_t full = size_ + std::min<std::int64_t>(wanted, reader_.remaining() + 1);
  const Buffer before = std::exchange(bytes_, Buffer(full + JpegHuffman::kMostBytes));
  std::copy_n(before.as<std::uint8_t>() + dropped, size_, bytes());
  while (size_ < full && ending_ == Ending::NotYet) {
    const ByteSpan some = reader_.next_until(0xff, full - size_);
    if (some.empty()) {
      take_marker();
    } else {
      std::memcpy(bytes() + size_, some.data(), some.size());
      size_ += some.size();
    }
  }
  std::fill_n(bytes() + size_, JpegHuffman::kMostBytes, 0);
}

/// The reader stands at a byte 0xff, or at the file's end.
void JpegScan::take_marker() {
  reader_.get();
  int code = reader_.get();
  if (code == 0) {
    bytes()[size_++] = 0xff;
    return;
  }
  while (code == 0xff) code = reader_.get();
  const auto bit = static_cast<std::uint32_t>(8 * size_);
  if (restart_interval_ > 0 && code == JPEG_RST0 + restarts_read_ % 8 &&
      (restarts_.empty() || restarts_.back() < bit)) {
    restarts_.push_back(bit);
    ++restarts_read_;
  } else {
    ending_ = code == JPEG_EOI ? Ending::Proper : Ending::Other;
  }
}

void JpegScan::guess(Piece& piece, std::uint32_t begin, std::uint32_t end) const {
  // Each fault shows that the guess was wrong. Many suggest damage, which guessing only prolongs.
  constexpr int kMostGuesses = 256;
  piece.begin_at(begin);
  for (int guesses = 1; !extend(piece, end) && guesses < kMostGuesses; ++guesses) {
    piece.begin_at(piece.end_bit() + 1);
  }
}

/// Adds the MCUs that begin before `end`. False if it meets something else.
bool JpegScan::extend(Piece& piece, std::uint32_t end) const {
  auto restart = std::upper_bound(restarts_.begin(), restarts_.end(), piece.end_bit());
  for (Run::Mcu next = piece.mcus.back(); next.bit < end;) {
    const std::uint32_t marker = restart != restarts_.end() ? *restart : 8 * size_;
    if (marker - next.bit < 8 && is_padding(next.bit, marker)) {
      piece.mcus.back().bit = next.bit = marker;
      if (restart == restarts_.end()) break;
      ++restart;
      continue;
    }
    const JpegCoefficient* const after =
        huffman_.decode(bytes(), next.bit, next.levels, piece.room());
    if (after == nullptr || next.bit > marker) return false;
    next.first_coefficient = after - piece.coefficients.as<JpegCoefficient>();
    piece.mcus.push_back(next);
  }
  return true;
}

/// No code is all ones, so these bits cannot start an MCU.
bool JpegScan::is_padding(std::uint32_t bit, std::uint32_t marker) const {
  const unsigned ones = (1U << (marker - bit)) - 1;
  return (bytes()[bit / 8] & ones) == ones;
}

}  // namespace pixwind::codecs
