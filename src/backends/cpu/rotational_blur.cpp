#include "backends/cpu/random_access.h"

namespace pixwind::cpu {
namespace {

void rotational_blur_rows(const plan::RotationalBlur& blur, const Rows& in, const Rows& out,
                          const Rect& rect, Scratch& scratch) {
  compute_in_pieces(out, rect, scratch, [&](int x, int y, int count, const auto& planes) {
    scratch.kernels.rotational_blur({blur, whole_view(in), out.layout, x, y, planes}, count);
  });
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::RotationalBlur& blur, const StageSite& /*site*/) {
  return plain_stage(blur, rotational_blur_rows);
}

}  // namespace pixwind::cpu
