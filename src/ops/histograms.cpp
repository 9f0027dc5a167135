#include "ops/histograms.h"

#include <algorithm>

#include "ops/tone.h"

namespace pixwind::ops {

Histograms::Histograms(Picture& picture, plan::Evaluator& evaluator, bool apart) {
  picture.node = evaluator.hold(picture.node);
  plan::NodePtr counted = picture.node;
  if (!apart && counted->layout.channels > 1) {
    counted = plan::point(counted, [&](plan::Pixel pixel) {
      if (picture.linear && pixel.size() >= 3)
        std::transform(pixel.begin(), pixel.end(), pixel.begin(), srgb_encoded);
      return plan::Pixel{luma(pixel)};
    });
  }
  if (!plan::has_whole_levels(counted->layout.type)) {
    counts_ = evaluator.tally(plan::levels_as(counted, SampleType::U16)).counts;
    return;
  }
  const std::vector<std::uint32_t> bytes = evaluator.tally(counted).counts;
  counts_.resize(bytes.size() / 256 * kBins);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    counts_[i / 256 * kBins + i % 256 * 257] = bytes[i];
}

plan::Value Histograms::raw_bin(plan::Value level) {
  return level * plan::kU16PerLevel + 0.5;  // two roundings, as in storing 16 bits
}

}  // namespace pixwind::ops
