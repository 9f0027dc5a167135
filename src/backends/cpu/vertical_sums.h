#pragma once

#include <span>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {

/// One output row: Σ weights[i] · in[edge(first + i · dilation)].
struct RowTaps {
  int first = 0;
  std::span<const float> weights;
};

using GroupTaps = std::array<RowTaps, kGroupRows>;

GroupTaps taps_of(const plan::Filter& filter, Span rows);

/// Computes `rect` from the taps of each of its rows: the vertical Filter and Resample.
void sum_vertically(const GroupTaps& taps, int dilation, plan::Edge edge, const Rows& in,
                    const Rows& out, const Rect& rect, Scratch& scratch);

/// Sums some `columns` of bytes in fixed point, for as many of the first rows of `taps` as go
/// together. Returns how many that were: from 1 to Sweep::kRows.
int sum_in_fixed_point(std::span<const RowTaps> taps, plan::Edge edge, const Rows& in, Span columns,
                       const std::array<std::int16_t*, Sweep::kRows>& out, Scratch& scratch);

}  // namespace pixwind::cpu
