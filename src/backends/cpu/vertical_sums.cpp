#include "backends/cpu/vertical_sums.h"

#include <algorithm>
#include <bit>

namespace pixwind::cpu {
namespace {

using SweepTaps = std::array<RowTaps, Sweep::kRows>;

// The first `count` rows, with the last of them repeated.
SweepTaps first_rows(std::span<const RowTaps> taps, int count) {
  SweepTaps some;
  for (int r = 0; r < Sweep::kRows; ++r) some[r] = taps[std::min(r, count - 1)];
  return some;
}

// The input rows at which four outputs start and then end. A sweep needs them in order.
std::array<int, 8> phase_bounds(const SweepTaps& taps) {
  std::array<int, 8> bounds{};
  for (int r = 0; r < Sweep::kRows; ++r) {
    bounds[r] = taps[r].first;
    bounds[Sweep::kRows + r] = taps[r].first + static_cast<int>(taps[r].weights.size());
  }
  return bounds;
}

// How many of the first rows one sweep can compute.
int rows_in_order(std::span<const RowTaps> taps) {
  int count = std::min<int>(Sweep::kRows, taps.size());
  while (count > 1 && !std::ranges::is_sorted(phase_bounds(first_rows(taps, count)))) --count;
  return count;
}

Weight float_weight(float weight) {
  return std::bit_cast<Weight>(weight);
}

// All but its outputs. It lasts until the workbench is next used.
template <Weight kConvert(float)>
Sweep make_sweep(const SweepTaps& taps, plan::Edge edge, const Rows& in, int x, Scratch& scratch) {
  Sweep sweep{};
  scratch.runs.clear();
  scratch.weights.clear();
  const std::array<int, 8> bounds = phase_bounds(taps);
  for (int phase = 0; phase < 7; ++phase) {
    sweep.phase_rows[phase] = bounds[phase + 1] - bounds[phase];
    for (int position = bounds[phase]; position < bounds[phase + 1]; ++position) {
      scratch.runs.push_back(in.at(x, plan::edge_index(position, in.layout.height, edge)));
      for (int r = std::max(0, phase - 3); r <= std::min(phase, 3); ++r) {
        scratch.weights.push_back(kConvert(taps[r].weights[position - taps[r].first]));
      }
    }
  }
  // A ring is in the cache already.
  const std::size_t own_rows = scratch.runs.size();
  const int advance = (bounds[3] - bounds[0]) * Sweep::kRows / 3;
  const int band_end = in.is_band ? in.first_row + in.capacity : 0;
  for (int row = std::max(bounds[7], in.first_row); row < std::min(bounds[7] + advance, band_end);
       ++row) {
    scratch.runs.push_back(in.at(x, row));
  }
  sweep.upcoming = std::span(scratch.runs).subspan(own_rows);
  sweep.rows = scratch.runs.data();
  sweep.weights = scratch.weights.data();
  return sweep;
}

}  // namespace

GroupTaps taps_of(const plan::Filter& filter, Span rows) {
  GroupTaps taps;
  for (int r = 0; r < rows.size(); ++r) taps[r] = {rows.begin + r + filter.offset, filter.weights};
  return taps;
}

void sum_vertically(const GroupTaps& taps, int dilation, plan::Edge edge, const Rows& in,
                    const Rows& out, const Rect& rect, Scratch& scratch) {
  const int count = rect.x.size() * out.layout.channels;
  for (int y = rect.y.begin; y < rect.y.end;) {
    const auto rest = std::span(taps).subspan(y - rect.y.begin, rect.y.end - y);
    if (dilation == 1 && rows_in_order(rest) == Sweep::kRows) {
      Sweep sweep =
          make_sweep<float_weight>(first_rows(rest, Sweep::kRows), edge, in, rect.x.begin, scratch);
      for (int r = 0; r < Sweep::kRows; ++r) {
        sweep.out[r] = reinterpret_cast<std::byte*>(scratch.begin_row(out, rect, y + r));
      }
      scratch.kernels.sweep[in.type_index()](sweep, count);
      for (const std::byte* result : sweep.out) {
        scratch.finish_row(out, rect, y++, reinterpret_cast<const float*>(result));
      }
      continue;
    }

    const int size = static_cast<int>(rest[0].weights.size());
    scratch.runs.clear();
    for (int i = 0; i < size; ++i) {
      const int row = plan::edge_index(rest[0].first + i * dilation, in.layout.height, edge);
      scratch.runs.push_back(in.at(rect.x.begin, row));
    }
    float* result = scratch.begin_row(out, rect, y);
    scratch.kernels.sum[in.type_index()](scratch.runs.data(), rest[0].weights.data(), size,
                                         reinterpret_cast<std::byte*>(result), count);
    scratch.finish_row(out, rect, y++, result);
  }
}

int sum_in_fixed_point(std::span<const RowTaps> taps, plan::Edge edge, const Rows& in, Span columns,
                       const std::array<std::int16_t*, Sweep::kRows>& out, Scratch& scratch) {
  const int rows = rows_in_order(taps);
  Sweep sweep = make_sweep<fixed_weight>(first_rows(taps, rows), edge, in, columns.begin, scratch);
  for (int r = 0; r < Sweep::kRows; ++r) sweep.out[r] = reinterpret_cast<std::byte*>(out[r]);
  scratch.kernels.fixed_sweep(sweep, columns.size() * in.layout.channels);
  return rows;
}

}  // namespace pixwind::cpu
