#pragma once

#include <algorithm>

#include "backends/cpu/stage.h"

/// What the primitives share that read a picture held whole, at positions that they compute.
namespace pixwind::cpu {

/// A group's rows go piece by piece, so that they share the cache lines of the input that they
/// cross.
constexpr int kGatherPiece = kPointBlock;

/// Calls `compute(x, y, count, planes)` for each piece of each row of `rect`. It fills one run of
/// kGatherPiece floats for each channel, and these are then interleaved and stored.
template <class Compute>
void compute_in_pieces(const Rows& out, const Rect& rect, Scratch& scratch,
                       const Compute& compute) {
  const int channels = out.layout.channels;
  float* pixels = scratch.floats(8 * kGatherPiece);
  std::array<float*, 4> planes{};
  std::array<const std::byte*, 4> plane_bytes{};
  for (int c = 0; c < 4; ++c) {
    planes[c] = pixels + (4 + c) * kGatherPiece;
    plane_bytes[c] = reinterpret_cast<const std::byte*>(planes[c]);
  }
  for (int x = rect.x.begin; x < rect.x.end; x += kGatherPiece) {
    const int count = std::min(kGatherPiece, rect.x.end - x);
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      compute(x, y, count, planes);
      if (channels > 1) {
        scratch.kernels.merge[static_cast<int>(SampleType::F32)](
            plane_bytes.data(), reinterpret_cast<std::byte*>(pixels), channels, kGatherPiece);
      }
      scratch.kernels.store[out.type_index()](channels > 1 ? pixels : planes[0], out.at(x, y),
                                              count * channels);
    }
  }
}

inline ImageView whole_view(const Rows& in) {
  return {in.data, in.layout, in.stride_bytes};
}

}  // namespace pixwind::cpu
