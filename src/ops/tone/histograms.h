#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/job/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// Holds a picture that an operator will count and then change. Evaluator::hold() leaves Points to
/// be run again, so this computes a long chain of them, which every such operator would else
/// repeat.
void hold_for_statistics(Picture& picture, plan::Evaluator& evaluator);

/// The histograms that steer an operator. By default all channels share the histogram of the luma;
/// apart, each has its own. One has 65536 bins, or 256 where only whole levels are counted.
class Histograms {
 public:
  /// Leaves the picture held, since the operator will read it again.
  Histograms(Picture& picture, plan::Evaluator& evaluator, bool apart);

  /// How many distinct histograms there are, and which of them steers a channel.
  int count() const { return static_cast<int>(counts_.size() / bins_); }
  int index_for(int channel) const { return count() == 1 ? 0 : channel; }
  std::span<const std::uint32_t> operator[](int index) const {
    return std::span(counts_).subspan(index * bins_, bins_);
  }

  /// A sample's bin out of 65536, before it is clamped and truncated.
  static plan::Value raw_bin(plan::Value level);

 private:
  std::size_t bins_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace pixwind::ops
