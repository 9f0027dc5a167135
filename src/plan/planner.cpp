#include "plan/planner.h"

#include <algorithm>
#include <map>
#include <optional>

#include "plan/rewrites.h"

namespace pixwind::plan {
namespace {

int append_steps(const NodePtr& node, Segment& all, std::map<const Node*, int>& numbers) {
  if (const auto known = numbers.find(node.get()); known != numbers.end()) return known->second;
  std::vector<int> inputs;
  inputs.reserve(node->inputs.size());
  for (const NodePtr& input : node->inputs) inputs.push_back(append_steps(input, all, numbers));
  all.steps.push_back({node->primitive, node->layout, std::move(inputs)});
  return numbers[node.get()] = all.size() - 1;
}

bool is_input(const Step& step) {
  return std::holds_alternative<Input>(step.primitive);
}

// The steps that lead to `result`, with the inputs first. They are moved out of a temporary.
template <class Whole>
Segment extract(Whole&& all, int result) {
  std::vector<bool> needed(result + 1);
  needed[result] = true;
  for (int i = result; i >= 0; --i) {
    if (!needed[i]) continue;
    for (const int input : all.steps[i].inputs) needed[input] = true;
  }
  Segment part;
  std::vector<int> numbers(result + 1);
  for (const bool inputs_turn : {true, false}) {
    for (int i = 0; i <= result; ++i) {
      if (!needed[i] || is_input(all.steps[i]) != inputs_turn) continue;
      numbers[i] = part.size();
      if constexpr (std::is_lvalue_reference_v<Whole>) {
        part.steps.push_back(all.steps[i]);
      } else {
        part.steps.push_back(std::move(all.steps[i]));
      }
      for (int& input : part.steps.back().inputs) input = numbers[input];
    }
  }
  return part;
}

Segment pruned(Segment all) {
  const int result = all.size() - 1;
  return extract(std::move(all), result);
}

// Gives the steps that gather from an Input a copy of that step, so that the others still read it
// only by rows.
std::vector<Step> with_gathers_apart(std::vector<Step> steps) {
  Segment apart;
  std::vector<int> numbers;
  std::map<int, int> copies;
  for (Step& step : steps) {
    for (int& input : step.inputs) input = numbers[input];
    if (gathers(step.primitive)) {
      const auto [copy, is_new] = copies.try_emplace(step.inputs[0], apart.size());
      if (is_new) apart.steps.push_back(apart.steps[step.inputs[0]]);
      step.inputs[0] = copy->second;
    }
    numbers.push_back(apart.size());
    apart.steps.push_back(std::move(step));
  }
  return pruned(std::move(apart)).steps;
}

// A step that reads its input out of order ends a segment before it.
std::vector<Segment> split_at_barriers(Segment all) {
  std::vector<Segment> segments;
  for (const Step& step : all.steps) {
    if (!needs_random_access(step.primitive)) continue;
    Step& held = all.steps[step.inputs[0]];
    if (is_input(held)) continue;
    Segment& segment = segments.emplace_back(extract(all, step.inputs[0]));
    segment.held_in = std::make_shared<Source>();
    held = {Input{segment.held_in}, held.layout, {}};
  }
  segments.push_back(pruned(std::move(all)));
  return segments;
}

double bytes_of(const Layout& layout, int rows) {
  return 1.0 * layout.row_bytes() * rows;
}

// The bytes that the thinnest band of a segment, of eight rows, takes from the files that stream.
double streamed_band_bytes(const Segment& segment) {
  const Layout& layout = segment.layout();
  const int rows = std::min(8, layout.height);
  const int top = (layout.height - rows) / 2;
  const std::vector<Rect> regions = segment.regions({{0, layout.width}, {top, top + rows}});
  double bytes = 0;
  for (int i = 0; i < segment.input_count(); ++i) {
    if (segment.source(i).stream) bytes += bytes_of(segment.steps[i].layout, regions[i].y.size());
  }
  return bytes;
}

// In a strong shrink, a few rows of the result take a large share of the file. If an earlier step's
// whole result is smaller than that, holding it lets the file stream in thin bands. This changes no
// pixel. Returns the segment that computes that step, and leaves the rest in `segment`.
std::optional<Segment> split_at_narrow_step(Segment& segment) {
  constexpr double kTolerableBandBytes = 16 << 20;
  const auto is_large_file = [](const Step& step) {
    return is_input(step) && std::get<Input>(step.primitive).source->stream &&
           bytes_of(step.layout, step.layout.height) > kLargePictureBytes;
  };
  if (std::ranges::none_of(segment.steps, is_large_file)) return std::nullopt;
  const double band_bytes = streamed_band_bytes(segment);
  if (band_bytes <= kTolerableBandBytes) return std::nullopt;

  for (int i = segment.input_count(); i + 1 < segment.size(); ++i) {
    const Layout layout = segment.steps[i].layout;
    if (bytes_of(layout, layout.height) > 2 * band_bytes) continue;
    Segment before = extract(segment, i);
    before.held_in = std::make_shared<Source>();
    Segment after = segment;
    after.steps[i] = {Input{before.held_in}, layout, {}};
    after = pruned(std::move(after));
    // A file that both parts read would have to be held whole.
    if (streamed_band_bytes(before) > band_bytes / 4 || streamed_band_bytes(after) > 0) continue;
    segment.steps = std::move(after.steps);
    return before;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Segment> make_plan(const NodePtr& result) {
  Segment all;
  std::map<const Node*, int> numbers;
  append_steps(result, all, numbers);
  for (const auto rewrite : {fuse_points, absorb_conversions, tabulate_byte_chains, approximate}) {
    rewrite(all);
    all = pruned(std::move(all));
  }
  std::vector<Segment> segments;
  for (Segment& segment : split_at_barriers(std::move(all))) {
    if (std::optional<Segment> before = split_at_narrow_step(segment))
      segments.push_back(std::move(*before));
    segments.push_back(std::move(segment));
  }
  for (Segment& segment : segments) segment.steps = with_gathers_apart(std::move(segment.steps));
  return segments;
}

}  // namespace pixwind::plan
