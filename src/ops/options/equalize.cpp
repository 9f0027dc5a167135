#include <numeric>

#include "ops/histograms.h"
#include "ops/tone.h"

namespace pixwind::ops {
namespace {

// Null if every pixel is black.
std::shared_ptr<const std::vector<float>> equalizing_table(std::span<const std::uint32_t> counts) {
  const double above_black = std::accumulate(counts.begin() + 1, counts.end(), 0.0);
  if (above_black == 0) return nullptr;
  std::vector<float> table(counts.size());
  std::uint32_t so_far = 0;
  for (std::size_t bin = 1; bin < counts.size(); ++bin) {
    so_far += counts[bin];
    table[bin] = static_cast<float>(so_far * (plan::kWhite / above_black));
  }
  return std::make_shared<const std::vector<float>>(std::move(table));
}

void equalize(Picture& picture, plan::Evaluator& evaluator) {
  const Histograms histograms(picture, evaluator, !picture.mask.sync);
  std::vector<std::shared_ptr<const std::vector<float>>> tables(histograms.count());
  for (int i = 0; i < histograms.count(); ++i) tables[i] = equalizing_table(histograms[i]);
  picture.set_recoloured(map_selected(picture, [&](plan::Value level, int channel) {
    const auto& table = tables[histograms.index_for(channel)];
    return table ? lookup(table, Histograms::raw_bin(level)) : level;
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
