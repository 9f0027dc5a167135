#include "ops/tone/moments.h"

#include <algorithm>
#include <cmath>

#include "plan/samples.h"

namespace pixwind::ops {
namespace {

Moments moments_of_counts(std::span<const std::uint32_t> counts, double pixels) {
  const double top = static_cast<double>(counts.size() - 1);
  Moments found{.minimum = 1};
  double below = 0;
  for (int bin = 0; bin < std::ssize(counts); ++bin) {
    if (counts[bin] == 0) continue;
    found.minimum = std::min(found.minimum, bin / top);
    found.maximum = bin / top;
    found.mean += 1.0 * counts[bin] * bin;
    if (below <= std::floor(pixels / 2)) found.median = bin / top;
    below += counts[bin];
  }
  found.mean /= pixels * top;
  std::array<double, 3> central{};  // the second to the fourth
  for (int bin = 0; bin < std::ssize(counts); ++bin) {
    const double off = bin / top - found.mean;
    double term = counts[bin] * off / pixels;
    for (double& moment : central) moment += term *= off;
  }
  if (found.minimum == found.maximum) return found;
  const double variance = central[0] * pixels / (pixels - 1);
  found.standard_deviation = std::sqrt(variance);
  found.skewness = central[1] / (variance * found.standard_deviation);
  found.kurtosis = central[2] / (variance * variance) - 3;
  return found;
}

}  // namespace

std::vector<Moments> moments_of(const plan::NodePtr& picture, plan::Evaluator& evaluator) {
  const Layout& layout = picture->layout;
  const SampleType type = plan::has_whole_levels(layout.type) ? SampleType::U8 : SampleType::U16;
  const std::size_t bins = plan::Tally::bins(type);
  const plan::Tally tally = evaluator.tally(plan::levels_as(picture, type));
  std::vector<Moments> channels(layout.channels);
  for (int c = 0; c < layout.channels; ++c) {
    channels[c] = moments_of_counts(std::span(tally.counts).subspan(c * bins, bins),
                                    1.0 * layout.width * layout.height);
  }
  if (layout.type != SampleType::F32) return channels;
  const plan::Tally extremes = evaluator.tally(plan::levels_as(picture, SampleType::F32));
  for (int c = 0; c < layout.channels; ++c) {
    channels[c].minimum = double{extremes.least[c]} / plan::kWhite;
    channels[c].maximum = double{extremes.most[c]} / plan::kWhite;
  }
  return channels;
}

Moments overall(std::span<const Moments> channels) {
  Moments all{channels[0].minimum, channels[0].maximum};
  for (const Moments& channel : channels) {
    all.minimum = std::min(all.minimum, channel.minimum);
    all.maximum = std::max(all.maximum, channel.maximum);
    for (const auto member : {&Moments::mean, &Moments::median, &Moments::standard_deviation,
                              &Moments::skewness, &Moments::kurtosis}) {
      all.*member += channel.*member / static_cast<double>(channels.size());
    }
  }
  return all;
}

}  // namespace pixwind::ops
