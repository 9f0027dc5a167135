#include <algorithm>

#include "backends/cpu/stage.h"
#include "backends/cpu/vertical_sums.h"

namespace pixwind::cpu {
namespace {

void filter_columns(const plan::Filter& filter, const Rows& in, const Rows& out, const Rect& rect,
                    Scratch& scratch) {
  if (rect.empty()) return;
  const int channels = in.layout.channels;
  const int taps = static_cast<int>(filter.weights.size());
  const Span reach = filter.reach(rect.x);
  float* room = scratch.floats(static_cast<std::size_t>(reach.size()) * channels);
  scratch.runs.resize(taps);
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    const float* row = scratch.levels(in, y, reach, filter.edge, room);
    for (int i = 0; i < taps; ++i) {
      scratch.runs[i] = reinterpret_cast<const std::byte*>(row + i * filter.dilation * channels);
    }
    scratch.kernels.sum_along[out.type_index()](scratch.runs.data(), filter.weights.data(), taps,
                                                filter.dilation * channels, out.at(rect.x.begin, y),
                                                rect.x.size() * channels);
  }
}

void filter_x(const plan::Filter& filter, const Rows& in, const Rows& out, const Rect& rect,
              Scratch& scratch) {
  for (const Span columns : parts_by_edges(rect.x, filter.reach(rect.x), in.layout.width)) {
    filter_columns(filter, in, out, {columns, rect.y}, scratch);
  }
}

void filter_y(const plan::Filter& filter, const Rows& in, const Rows& out, const Rect& rect,
              Scratch& scratch) {
  sum_vertically(taps_of(filter, rect.y), filter.dilation, filter.edge, in, out, rect, scratch);
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Filter& filter, const StageSite& /*site*/) {
  return plain_stage(filter, filter.axis == plan::Axis::X ? filter_x : filter_y);
}

}  // namespace pixwind::cpu
