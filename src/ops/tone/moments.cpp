#include "ops/tone/moments.h"

#include <algorithm>
#include <cmath>

#include "ops/describe/pixels.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

/// Sums of the first four powers of a channel's samples. They are taken from the first sample, so
/// that a flat picture's cancel exactly.
class PowerSums {
 public:
  void add(double level, double weight) {
    if (count_ == 0) origin_ = level;
    count_ += weight;
    for (double& sum : sums_) sum += weight *= level - origin_;
  }

  void describe(Moments& found) const {
    const double m = sums_[0] / count_;
    const double squares = sums_[1] / count_;
    const double cubes = sums_[2] / count_;
    found.mean = origin_ + m;
    const double variance = count_ > 1 ? (squares - m * m) * count_ / (count_ - 1) : 0;
    if (variance < 1e-16) return;
    found.standard_deviation = std::sqrt(variance);
    found.skewness =
        (cubes - 3 * m * squares + 2 * m * m * m) / (variance * found.standard_deviation);
    found.kurtosis = (sums_[3] / count_ - 4 * m * cubes + 6 * m * m * squares - 3 * m * m * m * m) /
                         (variance * variance) -
                     3;
  }

 private:
  double origin_ = 0;
  double count_ = 0;
  std::array<double, 4> sums_{};
};

bool fits_depth(std::uint32_t sample, int depth) {
  const double steps = (1 << depth) - 1;
  return std::lround(std::round(sample * steps / 65535) * 65535 / steps) == sample;
}

Moments moments_of_counts(std::span<const std::uint32_t> counts, double pixels) {
  const auto step = static_cast<std::uint32_t>(65535 / (counts.size() - 1));
  Moments found;
  PowerSums sums;
  std::vector<std::uint32_t> used;
  double before = 0;
  for (std::uint32_t bin = 0; bin < counts.size(); ++bin) {
    if (counts[bin] == 0) continue;
    const double level = bin * step / 65535.0;
    if (used.empty()) found.minimum = level;
    found.maximum = level;
    if (before <= (pixels - 1) / 2) found.median = level;
    before += counts[bin];
    sums.add(level, counts[bin]);
    found.entropy -= counts[bin] / pixels * std::log(counts[bin] / pixels);
    used.push_back(bin * step);
  }
  found.entropy = used.size() > 1 ? found.entropy / std::log(used.size()) : 0;
  while (!std::ranges::all_of(used, [&](auto value) { return fits_depth(value, found.depth); })) {
    ++found.depth;
  }
  sums.describe(found);
  return found;
}

// Computed samples may lie beyond black and white, where a histogram would clip them.
void measure_floats(Picture picture, plan::Evaluator& evaluator, const plan::Tally& extremes,
                    std::vector<Moments>& channels) {
  std::vector<PowerSums> sums(channels.size());
  for_each_row(picture, evaluator, "statistics", [&](int, std::span<const float> samples) {
    for (std::size_t i = 0; i < samples.size(); i += sums.size()) {
      for (std::size_t c = 0; c < sums.size(); ++c) sums[c].add(samples[i + c] / 255.0, 1);
    }
  });
  for (std::size_t c = 0; c < channels.size(); ++c) {
    sums[c].describe(channels[c]);
    channels[c].minimum = double{extremes.least[c]} / plan::kWhite;
    channels[c].maximum = double{extremes.most[c]} / plan::kWhite;
  }
}

}  // namespace

std::vector<Moments> moments_of(const plan::NodePtr& picture, plan::Evaluator& evaluator) {
  const Layout& layout = picture->layout;
  const bool has_floats = layout.type == SampleType::F32;
  const plan::Tally tally =
      evaluator.tally(has_floats ? plan::levels_as(picture, SampleType::U16) : picture);
  const std::size_t bins = tally.counts.size() / layout.channels;
  std::vector<Moments> channels;
  channels.reserve(layout.channels);
  for (int c = 0; c < layout.channels; ++c) {
    channels.push_back(moments_of_counts(std::span(tally.counts).subspan(c * bins, bins),
                                         1.0 * layout.width * layout.height));
  }
  if (has_floats) {
    const plan::Tally extremes = evaluator.tally(plan::levels_as(picture, SampleType::F32));
    measure_floats(picture_of(picture, 32), evaluator, extremes, channels);
  }
  return channels;
}

Moments overall(std::span<const Moments> channels) {
  Moments all{channels[0].minimum, channels[0].maximum};
  for (const Moments& channel : channels) {
    all.minimum = std::min(all.minimum, channel.minimum);
    all.maximum = std::max(all.maximum, channel.maximum);
    all.depth = std::max(all.depth, channel.depth);
    for (const auto measure : {&Moments::mean, &Moments::median, &Moments::standard_deviation,
                               &Moments::kurtosis, &Moments::skewness, &Moments::entropy}) {
      all.*measure += channel.*measure / static_cast<double>(channels.size());
    }
  }
  return all;
}

}  // namespace pixwind::ops
