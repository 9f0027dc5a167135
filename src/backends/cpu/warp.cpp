#include "backends/cpu/random_access.h"

namespace pixwind::cpu {
namespace {

void warp_rows(const plan::Warp& warp, const Rows& in, const Rows& out, const Rect& rect,
               Scratch& scratch) {
  compute_in_pieces(out, rect, scratch, [&](int x, int y, int count, const auto& planes) {
    scratch.kernels.warp({warp, whole_view(in), x, y, planes}, count);
  });
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Warp& warp, const StageSite& /*site*/) {
  return plain_stage(warp, warp_rows);
}

}  // namespace pixwind::cpu
