// The primitives that read a picture held whole, at positions that they compute.

#include <algorithm>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

// The group's rows go piece by piece, so that they share the input that they cross.
constexpr int kGatherPiece = kPointBlock;

template <class Run>
void gather_rows(Run run, void (*kernel)(const Run&, int), const Rows& out, const Rect& rect,
                 Workbench& bench) {
  const int channels = out.layout.channels;
  float* pixels = bench.floats(8 * kGatherPiece);
  std::array<const std::byte*, 4> planes{};
  for (int c = 0; c < 4; ++c) {
    run.planes[c] = pixels + (4 + c) * kGatherPiece;
    planes[c] = reinterpret_cast<const std::byte*>(run.planes[c]);
  }
  for (run.first_x = rect.x.begin; run.first_x < rect.x.end; run.first_x += kGatherPiece) {
    const int count = std::min(kGatherPiece, rect.x.end - run.first_x);
    for (run.y = rect.y.begin; run.y < rect.y.end; ++run.y) {
      kernel(run, count);
      if (channels > 1) {
        bench.kernels.merge[static_cast<int>(SampleType::F32)](
            planes.data(), reinterpret_cast<std::byte*>(pixels), channels, kGatherPiece);
      }
      bench.kernels.store[out.type_index()](channels > 1 ? pixels : run.planes[0],
                                            out.at(run.first_x, run.y), count * channels);
    }
  }
}

ImageView whole_view(const Rows& in) {
  return {in.data, in.layout, in.stride_bytes};
}

void spin_rows(const plan::Spin& spin, const Rows& in, const Rows& out, const Rect& rect,
               Workbench& bench) {
  gather_rows(SpinRun{spin, whole_view(in), out.layout}, bench.kernels.spin, out, rect, bench);
}

void warp_rows(const plan::Warp& warp, const Rows& in, const Rows& out, const Rect& rect,
               Workbench& bench) {
  gather_rows(WarpRun{warp, whole_view(in)}, bench.kernels.warp, out, rect, bench);
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Spin& spin, const StageSite& /*site*/) {
  return plain_stage(spin, spin_rows);
}

std::unique_ptr<Stage> make_stage(const plan::Warp& warp, const StageSite& /*site*/) {
  return plain_stage(warp, warp_rows);
}

}  // namespace pixwind::cpu
