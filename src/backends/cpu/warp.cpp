#include "backends/cpu/random_access.h"

namespace pixwind::cpu {
namespace {

void warp_rows(const plan::Warp& warp, const Rows& in, const Rows& out, const Rect& rect,
               Scratch& scratch) {
  gather_rows(WarpRun{warp, whole_view(in)}, scratch.kernels.warp, out, rect, scratch);
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Warp& warp, const StageSite& /*site*/) {
  return plain_stage(warp, warp_rows);
}

}  // namespace pixwind::cpu
