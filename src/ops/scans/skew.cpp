#include "ops/scans/skew.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "base/integers.h"
#include "core/band.h"

namespace pixwind::ops {
namespace {

constexpr double kWidestSkew = 16;
constexpr double kFaintestLines = 2;  // as Slope::clarity

/// The page in upright strips: for each row of each, how much more ink it has than the row above.
/// Along the right slope, the tops and the feet of a line's letters meet, and these add up.
class Strips {
 public:
  /// A row here is `rows_at_once` rows of the page.
  Strips(const ImageView& bits, int strip_bytes, int rows_at_once)
      : count_(bits.layout.width / (8 * strip_bytes)),
        rows_(bits.layout.height / rows_at_once),
        pitch_(round_up(rows_, kBlock)),
        strip_rows_(8.0 * strip_bytes / rows_at_once),
        changes_(static_cast<std::size_t>(count_) * pitch_) {
    static constexpr auto kWhites = [] {
      std::array<std::uint8_t, 256> whites{};
      for (unsigned byte = 0; byte < 256; ++byte) whites[byte] = std::popcount(byte);
      return whites;
    }();
    std::vector<int> above(count_);
    std::vector<int> own(count_);
    for (int row = 0; row < rows_; ++row) {
      std::ranges::fill(own, 0);
      for (int y = row * rows_at_once; y < (row + 1) * rows_at_once; ++y) {
        const auto* byte = reinterpret_cast<const std::uint8_t*>(bits.row(y));
        for (int& whites : own) {
          int sum = 0;
          for (int i = 0; i < strip_bytes; ++i) sum += kWhites[*byte++];
          whites += sum;
        }
      }
      // The page's own edges are no lines, so the first row has no change.
      for (int strip = 0; strip < count_ && row > 0; ++strip) {
        changes_[static_cast<std::size_t>(strip) * pitch_ + row] = above[strip] - own[strip];
      }
      above.swap(own);
    }
  }

  double score(double degrees) const {
    const double slope = std::tan(degrees * std::numbers::pi / 180) * strip_rows_;
    const int margin = static_cast<int>(std::fabs(slope) * count_ / 2) + 1;
    std::vector<int> sums(pitch_ + 2 * margin);
    for (int strip = 0; strip < count_; ++strip) {
      const auto shift = static_cast<int>(std::floor(slope * (strip - (count_ - 1) / 2.0) + 0.5));
      add(&changes_[static_cast<std::size_t>(strip) * pitch_], &sums[margin + shift]);
    }
    double score = 0;
    for (const int sum : sums) score += 1.0 * sum * sum;
    return score;
  }

  bool empty() const { return count_ < 2 || rows_ < 2; }

  /// The turn, in degrees, that moves the page's sides a row against each other.
  double row_degrees() const { return 180 / std::numbers::pi / (strip_rows_ * count_); }

 private:
  static constexpr int kBlock = 16;  // a fixed count, so that the compiler uses vectors

  void add(const int* __restrict changes, int* __restrict sums) const {
    for (int row = 0; row < pitch_; row += kBlock) {
      for (int i = 0; i < kBlock; ++i) sums[row + i] += changes[row + i];
    }
  }

  int count_;
  int rows_;
  int pitch_;
  double strip_rows_;  // a strip's width
  std::vector<int> changes_;
};

// Without the last few rows and columns, which fill no byte.
Band transposed_bytes(const ImageView& bits) {
  const int width = bits.layout.height / 8 * 8;
  const int height = bits.layout.width / 8 * 8;
  Band result = Band::allocate({width, height, 1, SampleType::Bit}, {0, height});
  for (int y = 0; y < width; y += 8) {
    for (int x = 0; x < height; x += 8) {
      std::uint64_t block = 0;
      for (int i = 0; i < 8; ++i) block = block << 8 | std::uint64_t(bits.row(y + i)[x / 8]);
      // The product gathers the top bit of each byte.
      for (int i = 0; i < 8; ++i) {
        const std::uint64_t column = block << i & 0x8080808080808080;
        result.view.row(x + i)[y / 8] = static_cast<std::byte>(column * 0x0002040810204081 >> 56);
      }
    }
  }
  return result;
}

}  // namespace

Slope slope_of_rows(const ImageView& bits) {
  // Some 80 strips, and for the sweep rows of a thousandth of the width: a text line has several.
  const int strip_bytes = std::max(1, (bits.layout.width + 320) / 640);
  const Strips coarse(bits, 2 * strip_bytes, std::max(1, 3 * strip_bytes / 2));
  const Strips fine(bits, strip_bytes, ceil_div(strip_bytes, 3));
  if (coarse.empty() || fine.empty()) return {};

  const double step = std::clamp(1.5 * coarse.row_degrees(), 0.1, 0.5);
  std::vector<double> scores;
  const int steps = static_cast<int>(kWidestSkew / step);
  for (int i = -steps; i <= steps; ++i) scores.push_back(coarse.score(i * step));
  const auto peak = std::ranges::max_element(scores);
  const double rough = static_cast<double>(peak - scores.begin() - steps) * step;
  const double best = *peak;
  std::ranges::sort(scores);
  const double clarity = best / std::max(scores[scores.size() / 2], 1.0);

  if (clarity <= kFaintestLines) return {0, clarity};

  // Shifts are whole rows, so the peak is jagged. Its centre of weight is not.
  constexpr int kTrials = 16;
  std::array<double, 2 * kTrials + 1> near{};
  const auto trial = [&](int i) { return rough + 1.5 * step * (i - kTrials) / kTrials; };
  for (int i = 0; i < std::ssize(near); ++i) near[i] = fine.score(trial(i));
  const auto [least, most] = std::ranges::minmax(near);
  double weight = 0;
  double moment = 0;
  for (int i = 0; i < std::ssize(near); ++i) {
    const double height = std::max(near[i] - (0.3 * least + 0.7 * most), 0.0);
    weight += height;
    moment += height * trial(i);
  }
  return {weight > 0 ? moment / weight : rough, clarity};
}

std::optional<double> find_skew(const ImageView& bits) {
  Slope slope = slope_of_rows(bits);
  // On a page that lies on its side, letters of neighbouring lines also line up by chance.
  if (slope.clarity < kDoubtlessLines && std::min(bits.layout.width, bits.layout.height) >= 8) {
    const Slope sideways = slope_of_rows(transposed_bytes(bits).view);
    if (sideways.clarity > 2 * slope.clarity) slope = {-sideways.degrees, sideways.clarity};
  }
  if (slope.clarity <= kFaintestLines) return std::nullopt;
  return std::fabs(slope.degrees) < 0.05 ? 0 : slope.degrees;
}

}  // namespace pixwind::ops
