#include "backends/cpu/stage.h"
#include "backends/cpu/vertical_sums.h"

namespace pixwind::cpu {
namespace {

void filter_x(const plan::Filter& filter, const Rows& in, const Rows& out, const Rect& rect,
              Workbench& bench) {
  const int channels = in.layout.channels;
  const int taps = static_cast<int>(filter.weights.size());
  const Span reach = filter.reach(rect.x);
  float* room = bench.floats(static_cast<std::size_t>(reach.size()) * channels);
  bench.runs.resize(taps);
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    const float* row = bench.levels(in, y, reach, filter.edge, room);
    for (int i = 0; i < taps; ++i) {
      bench.runs[i] = reinterpret_cast<const std::byte*>(row + i * filter.dilation * channels);
    }
    float* result = bench.begin_row(out, rect, y);
    bench.kernels.sum[static_cast<int>(SampleType::F32)](bench.runs.data(), filter.weights.data(),
                                                         taps, result, rect.x.size() * channels);
    bench.finish_row(out, rect, y, result);
  }
}

void filter_y(const plan::Filter& filter, const Rows& in, const Rows& out, const Rect& rect,
              Workbench& bench) {
  std::array<RowTaps, kGroupRows> taps;
  for (int r = 0; r < rect.y.size(); ++r) {
    taps[r] = {rect.y.begin + r + filter.offset, filter.weights};
  }
  sum_vertically(taps, filter.dilation, filter.edge, in, out, rect, bench);
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Filter& filter, InputLayouts /*in*/) {
  return plain_stage(filter, filter.axis == plan::Axis::X ? filter_x : filter_y);
}

}  // namespace pixwind::cpu
