#include <algorithm>
#include <map>

#include "plan/lower_rate.h"
#include "plan/rewrites.h"
#include "plan/samples.h"
#include "plan/sensitivity.h"
#include "plan/weights.h"

namespace pixwind::plan {
namespace {

// In levels. The first is less than rounding can show as more than one.
constexpr double kCoarseBudget = 0.9;
constexpr double kFineBudget = 0.125;

// Rounding errs even in flat areas, which must keep their value: so it may take only half.
constexpr double kRoundingShare = 0.5;

constexpr std::size_t kMostCandidates =
    16;  // each costs a walk of the plan, and a part of the budget

/// Steps that could be cheaper: one mean, a mean along y and then one along x, or a Resample.
using Candidate = std::vector<int>;

/// Steps that take a candidate's place. Each reads the one before.
using Chain = std::vector<Step>;

const Filter* mean_of(const Step& step) {
  const auto* filter = std::get_if<Filter>(&step.primitive);
  return filter != nullptr && is_mean(filter->weights) ? filter : nullptr;
}

bool reads_bytes(const Segment& segment, const Step& step) {
  return segment.steps[step.inputs[0]].layout.type == SampleType::U8;
}

// Filters without negative lobes, such as boxes, are left to give their exact ties.
bool shrinks_bytes(const Segment& segment, const Step& step) {
  const auto* resample = std::get_if<Resample>(&step.primitive);
  return resample != nullptr && resample->axis == Axis::Y && reads_bytes(segment, step) &&
         step.layout.height < segment.steps[step.inputs[0]].layout.height &&
         std::ranges::min(resample->weights) < 0;
}

std::vector<Candidate> find_candidates(const Segment& segment) {
  const std::vector<int> uses = segment.use_counts();
  std::vector<Candidate> found;
  for (int i = segment.input_count(); i < segment.size(); ++i) {
    const Step& step = segment.steps[i];
    if (shrinks_bytes(segment, step)) found.push_back({i});
    const Filter* mean = mean_of(step);
    if (mean == nullptr) continue;
    const int input = step.inputs[0];
    const Filter* before = mean_of(segment.steps[input]);
    if (mean->axis == Axis::X && before != nullptr && before->axis == Axis::Y && uses[input] == 1 &&
        segment.steps[input].layout.type == SampleType::F32) {
      std::ranges::find(found, Candidate{input})->push_back(i);
    } else {
      found.push_back({i});
    }
  }
  return found;
}

Chain resampled_in_fixed_point(Step step, double allowed) {
  auto& resample = std::get<Resample>(step.primitive);
  for (int p = 0; p < std::ssize(resample.first); ++p) {
    const std::span weights(&resample.weights[resample.starts[p]], resample.taps(p));
    if (make_fixed(weights) > kRoundingShare * allowed) return {};
  }
  resample.in_fixed_point = true;
  return {std::move(step)};
}

// The shortest form of a mean in which the errors of trimming and of rounding fit together.
std::optional<Filter> in_fixed_point(const Filter& exact, double allowed) {
  constexpr int kFewestTaps = 5;  // shorter ones are quick as they are, and often exact
  Filter trimmed = exact;
  trim(trimmed, allowed, kFewestTaps);
  const int most = std::min<int>(Smooth::kMostTaps, exact.weights.size());
  if (exact.dilation != 1 || most < kFewestTaps) return std::nullopt;
  for (int taps = static_cast<int>(trimmed.weights.size()); taps <= most; taps += 2) {
    trimmed = exact;
    const double trimming = trim(trimmed, allowed, taps);
    const double rounding = make_fixed(trimmed.weights);
    if (rounding <= kRoundingShare * allowed && trimming + rounding <= allowed) return trimmed;
  }
  return std::nullopt;
}

Chain smoothed(const Chain& means, double allowed) {
  std::optional<Filter> down = in_fixed_point(std::get<Filter>(means[0].primitive), allowed / 2);
  std::optional<Filter> across = in_fixed_point(std::get<Filter>(means[1].primitive), allowed / 2);
  if (!down || !across) return {};
  return {{Smooth{std::move(*down), std::move(*across)}, means[1].layout}};
}

int& length_along(Layout& layout, Axis axis) {
  return axis == Axis::X ? layout.width : layout.height;
}

// All shrinking comes first and all enlarging last, so that the rest has the fewest samples.
Chain shortened(const Chain& means, Layout input, double allowed, bool may_trim) {
  struct Part {
    Primitive primitive;
    Axis axis;
    int length;
  };
  std::vector<Part> shrinks;
  std::vector<Part> filters;
  std::vector<Part> enlargements;
  for (Step step : means) {
    auto& mean = std::get<Filter>(step.primitive);
    const Axis axis = mean.axis;
    const int length = length_along(step.layout, axis);
    const double share = allowed / static_cast<double>(means.size());
    if (auto low = at_lower_rate(mean, length_along(input, axis), length, share)) {
      const int shrunk = static_cast<int>(low->shrink.first.size());
      shrinks.push_back({std::move(low->shrink), axis, shrunk});
      filters.push_back({std::move(low->filter), axis, low->filtered_length});
      enlargements.insert(enlargements.begin(), {std::move(low->enlarge), axis, length});
      continue;
    }
    if (may_trim) trim(mean, share, 1);
    filters.push_back({std::move(mean), axis, length});
  }

  Chain chain;
  Layout layout = input;
  layout.type = SampleType::F32;
  for (std::vector<Part>* parts : {&shrinks, &filters, &enlargements}) {
    for (Part& part : *parts) {
      length_along(layout, part.axis) = part.length;
      chain.push_back({std::move(part.primitive), layout});
    }
  }
  chain.back().layout = means.back().layout;
  return chain;
}

// Empty if the steps stay as they are. Only a coarse result may lose tails or be in fixed point.
Chain cheaper(const Segment& segment, const Candidate& candidate, double allowed, bool is_coarse) {
  const Step& first = segment.steps[candidate[0]];
  if (std::holds_alternative<Resample>(first.primitive)) {
    return is_coarse ? resampled_in_fixed_point(first, allowed) : Chain{};
  }
  Chain means;
  for (const int number : candidate) means.push_back(segment.steps[number]);
  if (is_coarse && means.size() == 2 && reads_bytes(segment, first)) {
    if (Chain chain = smoothed(means, allowed); !chain.empty()) return chain;
  }
  return shortened(means, segment.steps[first.inputs[0]].layout, allowed, is_coarse);
}

// Each chain stands for the step whose number is its key, and its first step names what it reads.
void replace_steps(Segment& segment, std::map<int, Chain> chains) {
  std::vector<Step> steps;
  std::vector<int> numbers;
  for (int i = 0; i < segment.size(); ++i) {
    Chain& chain = chains[i];
    if (chain.empty()) chain.push_back(std::move(segment.steps[i]));
    for (int& input : chain[0].inputs) input = numbers[input];
    for (Step& step : chain) {
      if (&step != chain.data()) step.inputs = {static_cast<int>(steps.size()) - 1};
      steps.push_back(std::move(step));
    }
    numbers.push_back(static_cast<int>(steps.size()) - 1);
  }
  segment.steps = std::move(steps);
}

}  // namespace

void approximate(Segment& segment) {
  const Layout result = segment.layout();
  if (result.type != SampleType::U8 && result.type != SampleType::U16) return;
  const std::vector<Candidate> candidates = find_candidates(segment);
  if (candidates.empty() || candidates.size() > kMostCandidates) return;

  std::vector<std::pair<Candidate, double>> bounded;
  for (const Candidate& candidate : candidates) {
    const double levels =
        sensitivity(segment, segment.steps[candidate[0]].inputs[0], candidate.back());
    if (levels > 0 && levels < 1e9) bounded.emplace_back(candidate, levels);
  }

  // With alpha, a faint tail decides the colour of nearly clear pixels.
  const bool is_coarse = result.type == SampleType::U8 && !result.has_alpha();
  const double budget = is_coarse ? kCoarseBudget : kFineBudget;
  std::map<int, Chain> chains;
  for (const auto& [candidate, levels] : bounded) {
    const double allowed = budget / static_cast<double>(bounded.size()) / levels;
    Chain chain = cheaper(segment, candidate, allowed, is_coarse);
    if (chain.empty()) continue;
    chain[0].inputs = segment.steps[candidate[0]].inputs;
    chains[candidate.back()] = std::move(chain);
  }
  if (!chains.empty()) replace_steps(segment, std::move(chains));
}

}  // namespace pixwind::plan
