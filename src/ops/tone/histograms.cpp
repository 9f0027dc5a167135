#include "ops/tone/histograms.h"

#include <algorithm>

#include "ops/tone/tone.h"

namespace pixwind::ops {

void hold_for_statistics(Picture& picture, plan::Evaluator& evaluator) {
  constexpr int kLongestRepeated = 8;  // about what it costs to store floats and load them again
  picture.node = evaluator.hold(picture.node);
  if (picture.node->chain_length > kLongestRepeated) picture.node = evaluator.compute(picture.node);
}

Histograms::Histograms(Picture& picture, plan::Evaluator& evaluator, bool apart) {
  hold_for_statistics(picture, evaluator);
  plan::NodePtr counted = picture.node;
  if (!apart && counted->layout.channels > 1) {
    counted = plan::point(counted, [&](plan::Pixel pixel) {
      if (picture.linear && pixel.size() >= 3)
        std::transform(pixel.begin(), pixel.end(), pixel.begin(), srgb_encoded);
      return plan::Pixel{luma(pixel)};
    });
  }
  const SampleType type =
      plan::has_whole_levels(counted->layout.type) ? SampleType::U8 : SampleType::U16;
  bins_ = plan::Tally::bins(type);
  counts_ = evaluator.tally(plan::levels_as(counted, type)).counts;
}

plan::Value Histograms::raw_bin(plan::Value level) {
  return level * plan::kU16PerLevel + 0.5;  // two roundings, as in storing 16 bits
}

}  // namespace pixwind::ops
