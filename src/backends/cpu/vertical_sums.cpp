#include "backends/cpu/vertical_sums.h"

#include <algorithm>

namespace pixwind::cpu {
namespace {

// The input rows at which four outputs start and then end. A sweep needs them in order.
std::array<int, 8> phase_bounds(std::span<const RowTaps> taps) {
  std::array<int, 8> bounds{};
  for (int r = 0; r < Sweep::kRows; ++r) {
    bounds[r] = taps[r].first;
    bounds[Sweep::kRows + r] = taps[r].first + static_cast<int>(taps[r].weights.size());
  }
  return bounds;
}

bool can_sweep(std::span<const RowTaps> taps, int dilation) {
  if (dilation != 1 || taps.size() < Sweep::kRows) return false;
  const std::array<int, 8> bounds = phase_bounds(taps);
  return std::is_sorted(bounds.begin(), bounds.end());
}

}  // namespace

void sum_vertically(std::span<const RowTaps> taps, int dilation, plan::Edge edge, const Rows& in,
                    const Rows& out, const Rect& rect, Workbench& bench) {
  const int count = rect.x.size() * out.layout.channels;
  const auto input_row = [&](int position) {
    return in.at(rect.x.begin, plan::edge_index(position, in.layout.height, edge));
  };

  for (int y = rect.y.begin; y < rect.y.end;) {
    const std::span<const RowTaps> rest = taps.subspan(y - rect.y.begin, rect.y.end - y);
    bench.runs.clear();
    if (!can_sweep(rest, dilation)) {
      const int size = static_cast<int>(rest[0].weights.size());
      for (int i = 0; i < size; ++i) bench.runs.push_back(input_row(rest[0].first + i * dilation));
      float* result = bench.begin_row(out, rect, y);
      bench.kernels.sum[in.type_index()](bench.runs.data(), rest[0].weights.data(), size,
                                         reinterpret_cast<std::byte*>(result), count);
      bench.finish_row(out, rect, y++, result);
      continue;
    }

    Sweep sweep{};
    bench.weights.clear();
    const std::array<int, 8> bounds = phase_bounds(rest);
    for (int phase = 0; phase < 7; ++phase) {
      sweep.phase_rows[phase] = bounds[phase + 1] - bounds[phase];
      for (int position = bounds[phase]; position < bounds[phase + 1]; ++position) {
        bench.runs.push_back(input_row(position));
        for (int r = std::max(0, phase - 3); r <= std::min(phase, 3); ++r) {
          bench.weights.push_back(rest[r].weights[position - rest[r].first]);
        }
      }
    }
    // A ring is in the cache already.
    const std::size_t own_rows = bench.runs.size();
    const int advance = (bounds[3] - bounds[0]) * Sweep::kRows / 3;
    const int band_end = in.is_band ? in.first_row + in.capacity : 0;
    for (int row = std::max(bounds[7], in.first_row); row < std::min(bounds[7] + advance, band_end);
         ++row) {
      bench.runs.push_back(in.at(rect.x.begin, row));
    }
    sweep.upcoming = std::span(bench.runs).subspan(own_rows);
    sweep.rows = bench.runs.data();
    sweep.weights = bench.weights.data();
    for (int r = 0; r < Sweep::kRows; ++r) sweep.out[r] = bench.begin_row(out, rect, y + r);
    bench.kernels.sweep[in.type_index()](sweep, count);
    for (const float* result : sweep.out) bench.finish_row(out, rect, y++, result);
  }
}

}  // namespace pixwind::cpu
