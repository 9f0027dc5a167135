#pragma once

#include <span>
#include <utility>
#include <vector>

#include "backends/cpu/kernels.h"

namespace pixwind::cpu {

/// The columns of a plan::Remap as shuffles of several pixels each.
class ColumnShuffles {
 public:
  ColumnShuffles() = default;

  /// There are none unless most of the columns take fewer moves that way than one by one, and are
  /// no plain copy.
  ColumnShuffles(std::span<const int> columns, int pixel_bytes);

  /// The shuffles that give a run of the outputs `wanted`, and that run. They write no byte outside
  /// `wanted`, and read none outside the hull of its inputs.
  std::pair<std::span<const Shuffle>, Span> within(Span wanted) const;

 private:
  std::span<const int> columns_;
  int pixel_bytes_ = 1;
  std::vector<Shuffle> shuffles_;  // for one run of outputs, each starting where the last ended
};

}  // namespace pixwind::cpu
