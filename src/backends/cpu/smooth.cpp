#include <algorithm>

#include "backends/cpu/stage.h"
#include "backends/cpu/vertical_sums.h"

namespace pixwind::cpu {
namespace {

class SmoothStage : public Stage {
 public:
  explicit SmoothStage(const plan::Smooth& smooth)
      : smooth_(smooth), across_(smooth.across.weights.size()) {
    std::ranges::transform(smooth.across.weights, across_.begin(), fixed_weight);
  }

  void run(std::span<const Rows> inputs, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    const Rows& in = inputs[0];
    const int channels = in.layout.channels;
    const Span reach = smooth_.across.reach(rect.x);
    const Span read = smooth_.across.reads(rect.x, in.layout.width);
    const Span kept = hull(reach, read);
    const auto rows = scratch.fixed_rows<Sweep::kRows + 1>(kept.size() * channels);
    const auto at = [&](int r, int x) { return rows[r] + (x - kept.begin) * channels; };
    const std::array sums{at(0, read.begin), at(1, read.begin), at(2, read.begin),
                          at(3, read.begin)};

    const GroupTaps taps = taps_of(smooth_.down, rect.y);
    for (int y = rect.y.begin; y < rect.y.end;) {
      const auto rest = std::span(taps).subspan(y - rect.y.begin, rect.y.end - y);
      const int count = sum_in_fixed_point(rest, smooth_.down.edge, in, read, sums, scratch);
      for (int r = 0; r < count; ++r, ++y) {
        for (const Span margin : margins(reach, in.layout.width)) {
          for (int x = margin.begin; x < margin.end; ++x) {
            const int nearest = plan::edge_index(x, in.layout.width, smooth_.across.edge);
            for (int c = 0; c < channels; ++c) at(r, x)[c] = at(r, nearest)[c];
          }
        }
        sum_across(at(r, reach.begin), rows.back(), out, rect, y, scratch);
      }
    }
  }

 private:
  void sum_across(const std::int16_t* from, std::int16_t* room, const Rows& out, const Rect& rect,
                  int y, Scratch& scratch) const {
    const int channels = out.layout.channels;
    const int count = rect.x.size() * channels;
    if (out.layout.type == SampleType::U8) {
      scratch.kernels.fixed_sum_to_bytes(from, channels, across_, out.at(rect.x.begin, y), count);
      return;
    }
    scratch.kernels.fixed_sum(from, channels, across_, reinterpret_cast<std::byte*>(room), count);
    scratch.store_fixed(room, out, rect, y);
  }

  const plan::Smooth& smooth_;
  std::vector<Weight> across_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Smooth& smooth, const StageSite& /*site*/) {
  return std::make_unique<SmoothStage>(smooth);
}

}  // namespace pixwind::cpu
