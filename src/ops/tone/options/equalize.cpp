#include <numeric>

#include "ops/tone/histograms.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

// For each of `size` evenly spaced bins, the share of the pixels above black that lie at or below
// it, in levels. Null if every pixel is black.
std::shared_ptr<const std::vector<float>> equalizing_table(std::span<const std::uint32_t> counts,
                                                           std::size_t size) {
  const double above_black = std::accumulate(counts.begin() + 1, counts.end(), std::uint32_t{0});
  if (above_black == 0) return nullptr;
  const std::size_t step = (counts.size() - 1) / (size - 1);
  std::vector<float> table(size);
  std::uint32_t so_far = 0;
  for (std::size_t i = 1; i < size; ++i) {
    const auto bins = counts.subspan((i - 1) * step + 1, step);
    so_far = std::accumulate(bins.begin(), bins.end(), so_far);
    table[i] = static_cast<float>(so_far * (plan::kWhite / above_black));
  }
  return std::make_shared<const std::vector<float>>(std::move(table));
}

void equalize(Picture& picture, plan::Evaluator& evaluator) {
  const Histograms histograms(picture, evaluator, !picture.mask.sync);
  // The luma of 8-bit colours lies between levels, but the samples that are looked up do not.
  const bool by_level = plan::has_whole_levels(picture.layout().type);
  std::vector<std::shared_ptr<const std::vector<float>>> tables(histograms.count());
  for (int i = 0; i < histograms.count(); ++i) {
    tables[i] = equalizing_table(histograms[i], by_level ? 256 : histograms[i].size());
  }
  picture.set_recoloured(map_selected(picture, [&](plan::Value level, int channel) {
    const auto& table = tables[histograms.index_for(channel)];
    return table ? lookup(table, by_level ? level : Histograms::raw_bin(level)) : level;
  }));
}

}  // namespace

void declare_equalize(Options& options) {
  options.push_back({
      .name = "-equalize",
      .summary = "Spread the values evenly",
      .details = "One table, from the histogram of the luma, maps every channel, alpha included. "
                 "With -channel,\n"
                 "each channel has its own, unless the list names Sync.",
      .parse = [](Words) { return each_picture(equalize); },
  });
}

}  // namespace pixwind::ops
