#pragma once

#include <optional>
#include <vector>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {

/// A segment as the CPU runs it. Some pairs of steps have a shorter way to the same bits:
///
///   - Sums of RGBA bytes weigh the colours by alpha as they load them. The Point that would have
///     done so, and its rows of floats, are left out.
///   - The mean of a block of bytes is exact in floats if it has a power of two of them, so it is
///     taken in integers.
class Shortcuts {
 public:
  /// The planned segment outlives this.
  explicit Shortcuts(const plan::Segment& planned);

  /// It has the planned one's inputs and result, and tells what regions the stages read.
  const plan::Segment& segment() const { return changed_ ? *changed_ : planned_; }

  /// The number of a step in the planned segment.
  int planned_number(int step) const { return ways_[step].planned_number; }

  /// Null for an Input. `passes` says how many pictures it can expect to make.
  std::unique_ptr<Stage> make_stage(int number, const Kernels& kernels, double passes) const;

 private:
  struct Way {
    int planned_number = 0;
    bool weighs_input = false;
    int block_width = 0;               ///< For the first step of a block's mean.
    std::optional<plan::Remap> picks;  ///< For the second.
  };

  plan::Segment& segment_to_change();
  void take_block_means(int second);
  void leave_out_weighing(int point);

  const plan::Segment& planned_;
  std::optional<plan::Segment> changed_;
  std::vector<Way> ways_;
};

}  // namespace pixwind::cpu
