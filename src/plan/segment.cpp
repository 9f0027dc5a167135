#include "plan/segment.h"

#include <fmt/core.h>

#include <algorithm>

namespace pixwind::plan {
namespace {

double cost_of_steps(const Segment& segment, const Rect& output, bool (*counts)(const Step&)) {
  const std::vector<Rect> needed = segment.regions(output);
  double total = 0;
  for (int i = segment.input_count(); i < segment.size(); ++i) {
    const Step& step = segment.steps[i];
    const bool on_bits = step.layout.type == SampleType::Bit &&
                         segment.steps[step.inputs[0]].layout.type == SampleType::Bit;
    if (!counts(step)) continue;
    total += needed[i].area() * (on_bits ? 0.25 : step.layout.channels) *
             cost_per_sample(step.primitive);
  }
  return total;
}

}  // namespace

int Segment::input_count() const {
  return static_cast<int>(std::count_if(steps.begin(), steps.end(), [](const Step& step) {
    return std::holds_alternative<Input>(step.primitive);
  }));
}

std::vector<int> Segment::use_counts() const {
  std::vector<int> counts(steps.size());
  for (const Step& step : steps) {
    for (const int input : step.inputs) ++counts[input];
  }
  return counts;
}

bool Segment::only_converts(const Step& step) const {
  const auto* point = std::get_if<Point>(&step.primitive);
  return point != nullptr && step.inputs.size() == 1 &&
         steps[step.inputs[0]].layout.channels == step.layout.channels && only_copies(*point);
}

bool Segment::is_gathered_from(int input) const {
  return std::ranges::any_of(
      steps, [&](const Step& step) { return gathers(step.primitive) && step.inputs[0] == input; });
}

std::vector<Rect> Segment::regions(const Rect& output) const {
  std::vector<Rect> needed(steps.size());
  needed.back() = output;
  for (int i = size() - 1; i >= 0; --i) {
    if (steps[i].layout.type == SampleType::Bit) {
      Span& x = needed[i].x;
      x = {x.begin / 8 * 8, std::min(round_up(x.end, 8), steps[i].layout.width)};
    }
    for (int which = 0; which < std::ssize(steps[i].inputs); ++which) {
      const int input = steps[i].inputs[which];
      needed[input] = hull(needed[input],
                           input_region(steps[i].primitive, needed[i], steps[input].layout, which));
    }
  }
  return needed;
}

double Segment::cost(const Rect& output) const {
  return cost_of_steps(*this, output, [](const Step&) { return true; });
}

double Segment::page_cost(const Rect& output) const {
  return cost_of_steps(*this, output, [](const Step& step) {
    return step.layout.type == SampleType::Bit || std::holds_alternative<Rank>(step.primitive);
  });
}

std::string Segment::describe(int step) const {
  std::string inputs;
  for (const int input : steps[step].inputs) {
    inputs += fmt::format("{}#{}", inputs.empty() ? " of " : ", ", input);
  }
  return fmt::format("#{} = {}{}: {}", step, plan::describe(steps[step].primitive), inputs,
                     plan::describe(steps[step].layout));
}

std::string describe(const Layout& layout) {
  constexpr std::array kChannels{"gray", "gray+alpha", "rgb", "rgba"};
  constexpr std::array kTypes{"u8", "u16", "f32", "bit"};
  return fmt::format("{}x{} {} {}", layout.width, layout.height, kChannels[layout.channels - 1],
                     kTypes[static_cast<int>(layout.type)]);
}

}  // namespace pixwind::plan
