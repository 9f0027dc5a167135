#include "backends/cpu/shortcuts.h"

#include <algorithm>
#include <bit>

#include "backends/cpu/point/alpha_weights.h"
#include "base/overloaded.h"
#include "plan/graph.h"

namespace pixwind::cpu {
namespace {

// Whether its stage reads samples only through the kernels that can weigh them.
bool can_weigh(const plan::Primitive& primitive) {
  return std::holds_alternative<plan::Filter>(primitive) ||
         std::holds_alternative<plan::Resample>(primitive) ||
         std::holds_alternative<plan::Convolve>(primitive);
}

bool is_needless_weighing(const plan::Segment& segment, int number) {
  const plan::Step& step = segment.steps[number];
  const auto* point = std::get_if<plan::Point>(&step.primitive);
  return point != nullptr && step.inputs.size() == 1 && number + 1 < segment.size() &&
         weighs_bytes(*point, {&segment.steps[step.inputs[0]].layout, 1}, step.layout) &&
         std::ranges::all_of(segment.steps, [&](const plan::Step& reader) {
           return can_weigh(reader.primitive) || std::ranges::count(reader.inputs, number) == 0;
         });
}

// How many neighbours every output of a step is the plain mean of, if that is a power of two up to
// 16, so that a block's sum fits 16 bits. Otherwise 0.
int even_taps(const plan::Step& step, plan::Axis axis) {
  const auto* resample = std::get_if<plan::Resample>(&step.primitive);
  if (resample == nullptr || resample->axis != axis || resample->in_fixed_point) return 0;
  const int taps = resample->taps(0);
  if (taps > 16 || !std::has_single_bit(static_cast<unsigned>(taps))) return 0;
  for (int p = 0; p < std::ssize(resample->first); ++p) {
    if (resample->taps(p) != taps) return 0;
  }
  const auto is_share = [&](float weight) { return weight == 1 / static_cast<float>(taps); };
  return std::ranges::all_of(resample->weights, is_share) ? taps : 0;
}

bool ends_block_mean(const plan::Segment& segment, int number) {
  const plan::Step& across = segment.steps[number];
  if (across.layout.type != SampleType::U8 || even_taps(across, plan::Axis::X) == 0) return false;
  const plan::Step& down = segment.steps[across.inputs[0]];
  return down.layout.type == SampleType::F32 && even_taps(down, plan::Axis::Y) > 0 &&
         segment.steps[down.inputs[0]].layout.type == SampleType::U8 &&
         segment.use_counts()[across.inputs[0]] == 1;
}

/// Gives each column the mean of the block that starts there, where all of that is in its region.
class BlockMeanStage : public Stage {
 public:
  BlockMeanStage(const plan::Resample& down, int width) : down_(down), width_(width) {}

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    const int channels = out.layout.channels;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      const Span rows{down_.first[y], down_.first[y] + down_.taps(y)};
      scratch.runs.clear();
      for (int row = rows.begin; row < rows.end; ++row) {
        for (int x = 0; x < width_; ++x) scratch.runs.push_back(in[0].at(rect.x.begin + x, row));
      }
      for (int row = rows.begin; row < rows.end; ++row)
        scratch.runs.push_back(in[0].ahead(rect.x.begin, row, row + rows.size()));
      const std::span runs(scratch.runs);
      scratch.kernels.mean(runs.first(rows.size() * width_), runs.last(rows.size()),
                           out.at(rect.x.begin, y), (rect.x.size() - width_ + 1) * channels);
    }
  }

 private:
  const plan::Resample& down_;
  int width_;
};

/// Makes another stage weigh what it loads.
class WeighingStage : public Stage {
 public:
  explicit WeighingStage(std::unique_ptr<Stage> sums) : sums_(std::move(sums)) {}

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    Rows weighed = in[0];
    weighed.is_read_weighed = true;
    sums_->run({&weighed, 1}, out, rect, scratch);
  }

 private:
  std::unique_ptr<Stage> sums_;
};

}  // namespace

Shortcuts::Shortcuts(const plan::Segment& planned) : planned_(planned), ways_(planned.size()) {
  for (int i = 0; i < planned.size(); ++i) {
    ways_[i].planned_number = i;
    if (ends_block_mean(planned, i)) take_block_means(i);
  }
  for (int i = planned.size() - 1; i >= 0; --i) {
    if (is_needless_weighing(planned, i)) leave_out_weighing(i);
  }
}

plan::Segment& Shortcuts::segment_to_change() {
  return changed_ ? *changed_ : changed_.emplace(planned_);
}

void Shortcuts::take_block_means(int second) {
  const plan::Step& step = planned_.steps[second];
  const auto& across = std::get<plan::Resample>(step.primitive);
  segment_to_change().steps[step.inputs[0]].layout.type = SampleType::U8;
  ways_[step.inputs[0]].block_width = across.taps(0);
  ways_[second].picks = plan::Remap{across.first, plan::identity_indices(step.layout.height)};
}

void Shortcuts::leave_out_weighing(int point) {
  std::vector<plan::Step>& steps = segment_to_change().steps;
  for (int i = point + 1; i < std::ssize(steps); ++i) {
    for (int& input : steps[i].inputs) {
      if (input == point) {
        input = steps[point].inputs[0];
        ways_[i].weighs_input = true;
      } else if (input > point) {
        --input;
      }
    }
  }
  steps.erase(steps.begin() + point);
  ways_.erase(ways_.begin() + point);
}

std::unique_ptr<Stage> Shortcuts::make_stage(int number, const Kernels& kernels,
                                             double passes) const {
  const plan::Step& step = segment().steps[number];
  const Way& way = ways_[number];
  std::vector<Layout> in;
  in.reserve(step.inputs.size());
  for (const int input : step.inputs) in.push_back(segment().steps[input].layout);
  const StageSite site{in, step.layout, kernels, passes * step.layout.width * step.layout.height};

  if (way.picks) return cpu::make_stage(*way.picks, site);
  if (way.block_width > 0) {
    return std::make_unique<BlockMeanStage>(std::get<plan::Resample>(step.primitive),
                                            way.block_width);
  }
  std::unique_ptr<Stage> stage = std::visit(
      Overloaded{[](const plan::Input&) { return std::unique_ptr<Stage>(); },
                 [&](const auto& primitive) { return cpu::make_stage(primitive, site); }},
      step.primitive);
  if (way.weighs_input) return std::make_unique<WeighingStage>(std::move(stage));
  return stage;
}

}  // namespace pixwind::cpu
