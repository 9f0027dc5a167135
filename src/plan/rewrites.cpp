#include "plan/rewrites.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plan/formula.h"

namespace pixwind::plan {
namespace {

// `step` with the programs of the inputs that `foldable` marks written into its own.
Step with_inputs_folded(const Segment& segment, const Step& step,
                        const std::vector<bool>& foldable) {
  PointBuilder builder;
  std::vector<int> leaves;
  const auto leaf = [&](int number) {
    const auto place = std::find(leaves.begin(), leaves.end(), number) - leaves.begin();
    if (place == std::ssize(leaves)) leaves.push_back(number);
    return builder.pixel(static_cast<int>(place), segment.steps[number].layout.channels);
  };
  std::vector<Pixel> arguments;
  for (const int input : step.inputs) {
    if (!foldable[input]) {
      arguments.push_back(leaf(input));
      continue;
    }
    const Step& inner = segment.steps[input];
    std::vector<Pixel> inner_arguments(inner.inputs.size());
    std::transform(inner.inputs.begin(), inner.inputs.end(), inner_arguments.begin(), leaf);
    arguments.push_back(builder.call(std::get<Point>(inner.primitive), inner_arguments));
  }
  const Pixel result = builder.call(std::get<Point>(step.primitive), arguments);
  return {builder.finish(result), step.layout, leaves};
}

bool only_converts(const Segment& segment, const Step& step) {
  const auto* point = std::get_if<Point>(&step.primitive);
  if (point == nullptr || step.inputs.size() != 1 ||
      segment.steps[step.inputs[0]].layout.channels != step.layout.channels) {
    return false;
  }
  for (int c = 0; c < step.layout.channels; ++c) {
    const Instruction& result = point->code[point->results[c]];
    if (result.op != Op::Sample || result.channel != c) return false;
  }
  return true;
}

bool is_average(const Filter* filter) {
  if (filter == nullptr) return false;
  const std::vector<float>& weights = filter->weights;
  return *std::min_element(weights.begin(), weights.end()) >= 0 &&
         std::fabs(std::accumulate(weights.begin(), weights.end(), 0.0) - 1) < 1e-5;
}

// Dropping a share s of an average's weight, and scaling up the rest, moves it by at most 255·s
// levels: under 0.77 for two passes, which rounding cannot make more than 1.
void trim_average(Filter& filter) {
  constexpr double kNegligibleShare = 0.0015;
  std::vector<float>& weights = filter.weights;
  std::size_t cut = 0;
  double dropped = 0;
  while (2 * cut + 2 < weights.size()) {
    const double pair = double{weights[cut]} + weights[weights.size() - 1 - cut];
    if (dropped + pair > kNegligibleShare) break;
    dropped += pair;
    ++cut;
  }
  weights = std::vector<float>(weights.begin() + cut, weights.end() - cut);
  for (float& weight : weights) weight = static_cast<float>(weight / (1 - dropped));
  filter.offset += static_cast<int>(cut) * filter.dilation;
}

}  // namespace

void fuse_points(Segment& segment) {
  const std::vector<int> uses = segment.use_counts();
  std::vector<bool> foldable(segment.size());
  for (int i = 0; i < segment.size(); ++i) {
    Step& step = segment.steps[i];
    if (!std::holds_alternative<Point>(step.primitive)) continue;
    Step fused = with_inputs_folded(segment, step, foldable);
    if (fused.inputs.size() <= Point::kMostInputs) step = std::move(fused);
    foldable[i] = uses[i] == 1 && step.layout.type == SampleType::F32;
  }
}

void absorb_conversions(Segment& segment) {
  const std::vector<int> uses = segment.use_counts();
  for (Step& step : segment.steps) {
    if (!only_converts(segment, step)) continue;
    const Step& from = segment.steps[step.inputs[0]];
    const bool copies = std::holds_alternative<Input>(from.primitive) ||
                        std::holds_alternative<Remap>(from.primitive) ||
                        std::holds_alternative<Rank>(from.primitive);
    if (copies || uses[step.inputs[0]] != 1 || from.layout.type != SampleType::F32) continue;
    step = {from.primitive, step.layout, from.inputs};
  }
}

void trim_final_blur(Segment& segment) {
  if (segment.layout().type != SampleType::U8) return;
  std::vector<Filter*> passes;
  for (Step* step = &segment.steps.back(); passes.size() < 2;) {
    auto* filter = std::get_if<Filter>(&step->primitive);
    if (!is_average(filter)) return;
    passes.push_back(filter);
    step = &segment.steps[step->inputs[0]];
    if (step->layout.type != SampleType::F32) {  // only integers are known to lie in 0..255
      for (Filter* pass : passes) trim_average(*pass);
      return;
    }
  }
}

}  // namespace pixwind::plan
