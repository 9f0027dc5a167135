#include "plan/rewrites.h"

#include <algorithm>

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
  Point folded = builder.finish(result);
  const Step& first = segment.steps[step.inputs[0]];
  folded.undoes_alpha_weights =
      foldable[step.inputs[0]]
          ? segment.only_converts(step) && std::get<Point>(first.primitive).undoes_alpha_weights
          : std::get<Point>(step.primitive).undoes_alpha_weights;
  return {std::move(folded), step.layout, leaves};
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
    if (!segment.only_converts(step)) continue;
    const Step& from = segment.steps[step.inputs[0]];
    const bool copies = std::holds_alternative<Input>(from.primitive) ||
                        std::holds_alternative<Remap>(from.primitive) ||
                        std::holds_alternative<Rank>(from.primitive);
    if (copies || uses[step.inputs[0]] != 1 || from.layout.type != SampleType::F32) continue;
    step = {from.primitive, step.layout, from.inputs};
  }
}

}  // namespace pixwind::plan
