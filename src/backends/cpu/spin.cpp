#include <algorithm>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

// The group's rows go piece by piece, so that they share the input that their arcs cross.
constexpr int kSpinPiece = kPointBlock;

void spin_rows(const plan::Spin& spin, const Rows& in, const Rows& out, const Rect& rect,
               Workbench& bench) {
  const int channels = out.layout.channels;
  float* pixels = bench.floats(8 * kSpinPiece);
  SpinRun run{spin, {in.data, in.layout, in.stride_bytes}, out.layout};  // the input is held whole
  for (int c = 0; c < 4; ++c) run.planes[c] = pixels + (4 + c) * kSpinPiece;
  for (run.first_x = rect.x.begin; run.first_x < rect.x.end; run.first_x += kSpinPiece) {
    const int count = std::min(kSpinPiece, rect.x.end - run.first_x);
    for (run.y = rect.y.begin; run.y < rect.y.end; ++run.y) {
      bench.kernels.spin(run, count);
      if (channels > 1)
        bench.kernels.merge(run.planes.data(), pixels, channels, round_up(count, kPointBlock));
      bench.kernels.store[out.type_index()](channels > 1 ? pixels : run.planes[0],
                                            out.at(run.first_x, run.y), count * channels);
    }
  }
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Spin& spin, InputLayouts /*in*/) {
  return plain_stage(spin, spin_rows);
}

}  // namespace pixwind::cpu
