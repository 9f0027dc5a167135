#pragma once

#include <span>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {

/// One output row: Σ weights[i] · in[edge(first + i · dilation)].
struct RowTaps {
  int first = 0;
  std::span<const float> weights;
};

/// Computes `rect` from the taps of each of its rows: the vertical Filter and Resample.
void sum_vertically(std::span<const RowTaps> taps, int dilation, plan::Edge edge, const Rows& in,
                    const Rows& out, const Rect& rect, Workbench& bench);

}  // namespace pixwind::cpu
