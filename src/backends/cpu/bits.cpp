// The primitives that go pixel by pixel to, from and between packed bits.

#include "core/bits.h"

#include <algorithm>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

void threshold_rows(const plan::Threshold& threshold, const Rows& in, const Rows& out,
                    const Rect& rect, Workbench& bench) {
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    bench.kernels.threshold(threshold, in.at(rect.x.begin, y), in.layout.channels,
                            out.at(rect.x.begin, y), rect.x.size());
  }
}

void unpack_rows(const plan::Unpack& /*unpack*/, const Rows& in, const Rows& out, const Rect& rect,
                 Workbench& bench) {
  const Span whole{std::min(round_up(rect.x.begin, 8), rect.x.end), rect.x.end};
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    const std::byte* first = in.at(rect.x.begin / 8 * 8, y);
    for (int x = rect.x.begin; x < whole.begin; ++x) {
      *out.at(x, y) = is_white(first, x % 8) ? std::byte{255} : std::byte{0};
    }
    if (whole.empty()) continue;
    bench.kernels.unpack(in.at(whole.begin, y), out.at(whole.begin, y), whole.size());
  }
}

class LogicStage : public Stage {
 public:
  explicit LogicStage(int truth) : truth_(truth) {}

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Workbench& bench) const override {
    const int x = rect.x.begin;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      bench.kernels.logic(truth_, in.front().at(x, y), in.back().at(x, y), out.at(x, y),
                          rect.x.size());
      set_spare_bits(out.at(x, y), rect.x.size());
    }
  }

 private:
  int truth_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Threshold& threshold, const StageSite& /*site*/) {
  return plain_stage(threshold, threshold_rows);
}

std::unique_ptr<Stage> make_stage(const plan::Unpack& unpack, const StageSite& /*site*/) {
  return plain_stage(unpack, unpack_rows);
}

std::unique_ptr<Stage> make_stage(const plan::Logic& logic, const StageSite& /*site*/) {
  return std::make_unique<LogicStage>(logic.truth);
}

}  // namespace pixwind::cpu
