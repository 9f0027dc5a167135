#include <algorithm>

#include "backends/cpu/stage.h"
#include "backends/cpu/vertical_sums.h"

namespace pixwind::cpu {
namespace {

// Samples in and out of one run. Transposed, they take 32 bytes each and so fit the L1 cache.
constexpr int kRunSamples = 768;

struct Run {
  Span outputs;
  Span inputs;
};

// The longest run of outputs from `begin` that fits. It may grow
// to four times one output's taps, or the taps that neighbouring runs share would dominate.
Run next_run(const plan::Resample& resample, int begin, int end, int channels) {
  const auto reads = [&](int p) {
    return Span{resample.first[p], resample.first[p] + resample.taps(p)};
  };
  const int most_pixels = std::max(kRunSamples / channels, 4 * resample.taps(begin));
  Span outputs{begin, begin + 1};
  Span inputs = reads(begin);
  for (; outputs.end < end && inputs.size() + outputs.size() < most_pixels; ++outputs.end) {
    inputs = hull(inputs, reads(outputs.end));
  }
  return {outputs, inputs};
}

void resample_x(const plan::Resample& resample, std::span<const Run> whole_row, const Rows& in,
                const Rows& out, const Rect& rect, Scratch& scratch) {
  const int channels = in.layout.channels;
  const int rows = rect.y.size();
  std::array<float*, kGroupRows> results{};
  for (int r = 0; r < rows; ++r) results[r] = scratch.begin_row(out, rect, rect.y.begin + r);

  for (int x = rect.x.begin; x < rect.x.end;) {
    const Run& whole =
        *std::ranges::upper_bound(whole_row, x, {}, [](const Run& run) { return run.outputs.end; });
    const Span part = overlap(whole.outputs, {x, rect.x.end});
    const auto [outputs, inputs] =
        part == whole.outputs ? whole : next_run(resample, x, part.end, channels);
    const std::size_t in_floats = row_floats(static_cast<std::size_t>(inputs.size()) * channels);
    float* room = scratch.floats(kGroupRows * (2 * in_floats + outputs.size() * channels));
    ResampleRun run{.channels = channels,
                    .in_pixels = inputs.size(),
                    .out_pixels = outputs.size(),
                    .first_pixel = inputs.begin,
                    .first = resample.first.data() + x,
                    .starts = resample.starts.data() + x,
                    .weights = resample.weights.data(),
                    .scratch = room + kGroupRows * in_floats};
    for (int r = 0; r < kGroupRows; ++r) {
      // A short group repeats its last row.
      run.in[r] = r < rows ? scratch.levels(in, rect.y.begin + r, inputs, plan::Edge::Clamp,
                                            room + r * in_floats)
                           : run.in[rows - 1];
      run.out[r] = results[std::min(r, rows - 1)] + (x - rect.x.begin) * channels;
    }
    scratch.kernels.resample(run);
    x = outputs.end;
  }
  for (int r = 0; r < rows; ++r) scratch.finish_row(out, rect, rect.y.begin + r, results[r]);
}

void resample_y(const plan::Resample& resample, const Rows& in, const Rows& out, const Rect& rect,
                Scratch& scratch) {
  GroupTaps taps;
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    taps[y - rect.y.begin] = {resample.first[y], resample.weights_of(y)};
  }
  if (!resample.in_fixed_point) {
    return sum_vertically(taps, 1, plan::Edge::Clamp, in, out, rect, scratch);
  }
  const int count = rect.x.size() * in.layout.channels;
  const auto sums = scratch.fixed_rows<Sweep::kRows>(count);
  for (int y = rect.y.begin; y < rect.y.end;) {
    const auto rest = std::span(taps).subspan(y - rect.y.begin, rect.y.end - y);
    const int rows = sum_in_fixed_point(rest, plan::Edge::Clamp, in, rect.x, sums, scratch);
    for (int r = 0; r < rows; ++r, ++y) scratch.store_fixed(sums[r], out, rect, y);
  }
}

class AcrossStage : public Stage {
 public:
  AcrossStage(const plan::Resample& resample, const Layout& out) : resample_(resample) {
    for (int x = 0; x < out.width; x = runs_.back().outputs.end)
      runs_.push_back(next_run(resample, x, out.width, out.channels));
  }

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    resample_x(resample_, runs_, in[0], out, rect, scratch);
  }

 private:
  const plan::Resample& resample_;
  std::vector<Run> runs_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Resample& resample, const StageSite& site) {
  if (resample.axis == plan::Axis::Y) return plain_stage(resample, resample_y);
  return std::make_unique<AcrossStage>(resample, site.out);
}

}  // namespace pixwind::cpu
