#include "backends/cpu/counter.h"

#include <algorithm>
#include <optional>

#include "core/parallel.h"

namespace pixwind::cpu {
namespace {

using plan::Tally;

template <class T, int kChannels>
void count_rows(const ImageView& rows, Tally& tally) {
  constexpr int kBins = 1 << 8 * std::min<int>(sizeof(T), 2);
  std::uint32_t* counts = tally.counts.data();
  Tally extremes({1, 1, kChannels, SampleType::F32});  // local, so that it stays in registers
  for (int y = 0; y < rows.layout.height; ++y) {
    const T* pixel = reinterpret_cast<const T*>(rows.row(y));
    for (const T* end = pixel + rows.layout.width * kChannels; pixel != end; pixel += kChannels) {
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        if constexpr (std::is_same_v<T, float>) {
          extremes.add_extremes(c, pixel[c], pixel[c]);
        } else {
          ++counts[c * kBins + pixel[c]];
        }
      }
    }
  }
  for (int c = 0; c < kChannels; ++c) tally.add_extremes(c, extremes.least[c], extremes.most[c]);
}

// Paper is long runs of one value, and an increment of one counter has to wait for the one before.
// So neighbours count into different tables.
template <>
void count_rows<std::uint8_t, 1>(const ImageView& rows, Tally& tally) {
  constexpr int kTables = 8;
  std::uint32_t counts[kTables][256 + 8] = {};  // not a multiple of 4 KiB apart
  for (int y = 0; y < rows.layout.height; ++y) {
    const auto* row = reinterpret_cast<const std::uint8_t*>(rows.row(y));
    int x = 0;
    for (; x + kTables <= rows.layout.width; x += kTables) {
#pragma GCC unroll 8
      for (int k = 0; k < kTables; ++k) ++counts[k][row[x + k]];
    }
    for (; x < rows.layout.width; ++x) ++counts[0][row[x]];
  }
  for (const auto& table : counts) {
    for (int value = 0; value < 256; ++value) tally.counts[value] += table[value];
  }
}

template <class T>
constexpr std::array kCountByChannels{count_rows<T, 1>, count_rows<T, 2>, count_rows<T, 3>,
                                      count_rows<T, 4>};

class CpuCounter : public Counter {
 public:
  CpuCounter(const Layout& picture, int threads) : picture_(picture), tallies_(threads) {}

  void add(const Band& band) override {
    constexpr std::array kCount{kCountByChannels<std::uint8_t>, kCountByChannels<std::uint16_t>,
                                kCountByChannels<float>};
    constexpr int kTaskSamples = 1 << 17;
    const int task_rows = ceil_div(kTaskSamples, picture_.width * picture_.channels);
    const int rows = band.rows.size();
    parallel_for(ceil_div(rows, task_rows), static_cast<int>(tallies_.size()),
                 [&](int task, int slot) {
                   if (!tallies_[slot]) tallies_[slot].emplace(picture_);
                   const int first = task * task_rows;
                   kCount[static_cast<int>(picture_.type)][picture_.channels - 1](
                       band.view.rows(first, std::min(task_rows, rows - first)), *tallies_[slot]);
                 });
  }

  // One part becomes the total: for a small picture, new 16-bit bins cost more than the counting.
  Tally finish() override {
    std::optional<Tally> total;
    for (std::optional<Tally>& part : tallies_) {
      if (!part) continue;
      if (!total) {
        total.swap(part);
        continue;
      }
      for (std::size_t i = 0; i < total->counts.size(); ++i) total->counts[i] += part->counts[i];
      for (int c = 0; c < picture_.channels; ++c)
        total->add_extremes(c, part->least[c], part->most[c]);
    }
    return total ? std::move(*total) : Tally(picture_);
  }

 private:
  Layout picture_;
  std::vector<std::optional<Tally>> tallies_;  // for each of parallel_for's slots
};

}  // namespace

std::unique_ptr<Counter> make_counter(const Layout& picture, int threads) {
  return std::make_unique<CpuCounter>(picture, threads);
}

}  // namespace pixwind::cpu
