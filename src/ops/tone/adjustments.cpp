#include "ops/tone/adjustments.h"

#include <algorithm>
#include <numeric>

#include "ops/tone/histograms.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

// For each channel, its least and greatest sample.
std::vector<LevelRange> extremes(const plan::NodePtr& held, plan::Evaluator& evaluator) {
  const bool bytes = plan::has_whole_levels(held->layout.type);
  const plan::Tally tally = evaluator.tally(bytes ? held : plan::levels_as(held, SampleType::F32));
  std::vector<LevelRange> ranges;
  for (int c = 0; c < held->layout.channels; ++c) {
    LevelRange& range = ranges.emplace_back(LevelRange{tally.least[c], tally.most[c]});
    for (int value = 0; bytes && value < 256; ++value) {
      if (tally.counts[256 * c + value] > 0)
        range = {std::min<double>(range.black, value), 1.0 * value};
    }
  }
  return ranges;
}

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

}  // namespace

Value levelled(Value level, const LevelRange& range) {
  const Value t = (level - range.black) * safe_inverse(range.white - range.black);
  const Value curved = range.gamma == 1 ? t : if_less(t, 0, 0, pow(t, safe_inverse(range.gamma)));
  return clamp(curved, 0, 1) * plan::kWhite;
}

void auto_level(Picture& picture, plan::Evaluator& evaluator) {
  hold_for_statistics(picture, evaluator);
  std::vector<LevelRange> ranges = extremes(picture.node, evaluator);
  if (!picture.mask.is_explicit) {
    LevelRange all = ranges[0];
    for (const LevelRange& range : ranges)
      all = {std::min(all.black, range.black), std::max(all.white, range.white)};
    ranges.assign(ranges.size(), all);
  }
  picture.set_recoloured(map_selected(picture, [&](Value level, int c) {
    // Rounding can leave a flat picture a hair uneven, which is nothing to stretch.
    return ranges[c].white - ranges[c].black > 1e-4 ? levelled(level, ranges[c]) : level;
  }));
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

// A curve on the brightest channel; the others follow in proportion, which keeps hue and
// saturation.
void step_contrast(Picture& picture, double sign) {
  picture.set_recoloured(map_colours(picture.node, [&](plan::Pixel colours) {
    plan::Value top = colours[0];
    for (std::size_t c = 1; c < colours.size(); ++c) top = max(top, colours[c]);
    const plan::Value v = to_unit(top);
    const plan::Value eased = fma(sin_turns(fma(v, 0.5, -0.25)), 0.5, 0.5);
    const plan::Value ratio = if_less(1e-10, v, clamp(fma(sign / 2, eased - v, v), 0, 1) / v, 0);
    for (plan::Value& colour : colours) colour = colour * ratio;
    return colours;
  }));
}

void make_colour(Picture& picture) {
  if (picture.layout().channels >= 3) return;
  picture.node = with_channels(picture.node, picture.layout().channels + 2);
  picture.in_stored_space = false;
  picture.metadata.icc.clear();  // it no longer fits
}

Value squared_distance(const Pixel& a, const Pixel& b) {
  const int colours = a.size() < 3 ? 1 : 3;
  Value sum = 0;
  for (int c = 0; c < colours; ++c) sum = fma(a[c] - b[c], a[c] - b[c], sum);
  sum = sum / colours;
  if (a.size() % 2 != 0) return sum;
  const Value alpha = a.back() - b.back();
  return fma(sum, max(to_unit(a.back()) * to_unit(b.back()), 0), alpha * alpha);
}

double squared_fuzz(double fuzz) {
  return std::max(fuzz * fuzz, 0.5 / (plan::kU16PerLevel * plan::kU16PerLevel));
}

}  // namespace pixwind::ops
