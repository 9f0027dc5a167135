#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

void convolve_rows(const plan::Convolve& convolve, const Rows& in, const Rows& out,
                   const Rect& rect, Scratch& scratch) {
  const int channels = in.layout.channels;
  const Rect reach = convolve.reach(rect);
  const std::size_t stride = row_floats(static_cast<std::size_t>(reach.x.size()) * channels);
  float* room = scratch.floats(stride * reach.y.size() + convolve.taps.size());

  // The taps' runs, and after them the rows that they point into.
  const int taps = static_cast<int>(convolve.taps.size());
  scratch.runs.resize(taps + reach.y.size());
  const std::span rows = std::span(scratch.runs).subspan(taps);
  for (int r = 0; r < reach.y.size(); ++r) {
    const int y = plan::edge_index(reach.y.begin + r, in.layout.height, convolve.edge);
    rows[r] = reinterpret_cast<const std::byte*>(
        scratch.levels(in, y, reach.x, convolve.edge, room + r * stride));
  }
  float* weights = room + stride * reach.y.size();
  for (int i = 0; i < taps; ++i) weights[i] = convolve.taps[i].weight;

  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    for (int i = 0; i < taps; ++i) {
      const plan::Convolve::Tap& tap = convolve.taps[i];
      scratch.runs[i] = rows[y + tap.dy - reach.y.begin] +
                        sizeof(float) * channels * (rect.x.begin + tap.dx - reach.x.begin);
    }
    scratch.kernels.sum_into[out.type_index()](scratch.runs.data(), weights, taps,
                                               out.at(rect.x.begin, y), rect.x.size() * channels);
  }
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Convolve& convolve, const StageSite& /*site*/) {
  return plain_stage(convolve, convolve_rows);
}

}  // namespace pixwind::cpu
