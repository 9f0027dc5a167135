#include "backends/cpu/stage.h"
#include "core/bits.h"

namespace pixwind::cpu {
namespace {

class LogicStage : public Stage {
 public:
  explicit LogicStage(int truth) : truth_(truth) {}

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    const int x = rect.x.begin;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      scratch.kernels.logic(truth_, in.front().at(x, y), in.back().at(x, y), out.at(x, y),
                            rect.x.size());
      set_spare_bits(out.at(x, y), rect.x.size());
    }
  }

 private:
  int truth_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Logic& logic, const StageSite& /*site*/) {
  return std::make_unique<LogicStage>(logic.truth);
}

}  // namespace pixwind::cpu
