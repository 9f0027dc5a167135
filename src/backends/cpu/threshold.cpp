#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

void threshold_rows(const plan::Threshold& threshold, const Rows& in, const Rows& out,
                    const Rect& rect, Scratch& scratch) {
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    scratch.kernels.threshold(threshold, in.at(rect.x.begin, y), in.layout.channels,
                              out.at(rect.x.begin, y), rect.x.size());
  }
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Threshold& threshold, const StageSite& /*site*/) {
  return plain_stage(threshold, threshold_rows);
}

}  // namespace pixwind::cpu
