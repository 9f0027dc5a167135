#pragma once

#include <algorithm>

#include "backends/cpu/stage.h"

/// What the primitives share that read a picture held whole, at positions that they compute.
namespace pixwind::cpu {

/// A group's rows go piece by piece, so that they share the cache lines of the input that they
/// cross.
constexpr int kGatherPiece = kPointBlock;

/// Calls `kernel` for each piece of each row of `rect`, and interleaves and stores its planes.
template <class Run>
void gather_rows(Run run, void (*kernel)(const Run&, int), const Rows& out, const Rect& rect,
                 Scratch& scratch) {
  const int channels = out.layout.channels;
  float* pixels = scratch.floats(8 * kGatherPiece);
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
        scratch.kernels.merge[static_cast<int>(SampleType::F32)](
            planes.data(), reinterpret_cast<std::byte*>(pixels), channels, kGatherPiece);
      }
      scratch.kernels.store[out.type_index()](channels > 1 ? pixels : run.planes[0],
                                              out.at(run.first_x, run.y), count * channels);
    }
  }
}

inline ImageView whole_view(const Rows& in) {
  return {in.data, in.layout, in.stride_bytes};
}

}  // namespace pixwind::cpu
