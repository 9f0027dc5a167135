#include "plan/rewrites.h"

#include <algorithm>
#include <map>

#include "plan/formula.h"

namespace pixwind::plan {
namespace {

/// A Point, with the Points that are to be folded into it.
struct PointGroup {
  std::vector<int> leaves;  // the steps that the whole group reads
  bool is_folded = false;   // into the group of its reader
  bool undoes_alpha_weights = false;
};

// Groups are chosen before any program is written, so that a long chain is written only once.
std::vector<PointGroup> choose_groups(const Segment& segment) {
  const std::vector<int> uses = segment.use_counts();
  const auto is_foldable = [&](int i) {
    const Step& step = segment.steps[i];
    return std::holds_alternative<Point>(step.primitive) && uses[i] == 1 &&
           step.layout.type == SampleType::F32;
  };
  std::vector<PointGroup> groups(segment.size());
  for (int i = 0; i < segment.size(); ++i) {
    const Step& step = segment.steps[i];
    const auto* point = std::get_if<Point>(&step.primitive);
    if (point == nullptr) continue;
    std::vector<int> leaves;
    for (const int input : step.inputs) {
      for (const int leaf : is_foldable(input) ? groups[input].leaves : std::vector{input}) {
        if (std::ranges::find(leaves, leaf) == leaves.end()) leaves.push_back(leaf);
      }
    }
    if (leaves.size() > Point::kMostInputs) {
      groups[i] = {.leaves = step.inputs, .undoes_alpha_weights = point->undoes_alpha_weights};
      continue;
    }
    for (const int input : step.inputs) groups[input].is_folded = is_foldable(input);
    const PointGroup& first = groups[step.inputs[0]];
    groups[i] = {.leaves = std::move(leaves),
                 .undoes_alpha_weights =
                     first.is_folded ? segment.only_converts(step) && first.undoes_alpha_weights
                                     : point->undoes_alpha_weights};
  }
  return groups;
}

// The one program for the group that ends in the step `last`.
Point folded_program(const Segment& segment, const std::vector<PointGroup>& groups, int last) {
  std::vector<int> members{last};
  for (std::size_t next = 0; next < members.size(); ++next) {
    for (const int input : segment.steps[members[next]].inputs) {
      if (groups[input].is_folded) members.push_back(input);
    }
  }
  std::ranges::sort(members);

  PointBuilder builder;
  std::map<int, Pixel> results;
  const std::vector<int>& leaves = groups[last].leaves;
  for (int place = 0; place < std::ssize(leaves); ++place) {
    results[leaves[place]] = builder.pixel(place, segment.steps[leaves[place]].layout.channels);
  }
  for (const int member : members) {
    const Step& step = segment.steps[member];
    std::vector<Pixel> arguments(step.inputs.size());
    std::ranges::transform(step.inputs, arguments.begin(),
                           [&](int input) { return results[input]; });
    results[member] = builder.call(std::get<Point>(step.primitive), arguments);
  }
  Point folded = builder.finish(results[last]);
  folded.undoes_alpha_weights = groups[last].undoes_alpha_weights;
  return folded;
}

}  // namespace

void fuse_points(Segment& segment) {
  const std::vector<PointGroup> groups = choose_groups(segment);
  for (int i = 0; i < segment.size(); ++i) {
    if (groups[i].leaves.empty() || groups[i].is_folded) continue;
    segment.steps[i].primitive = folded_program(segment, groups, i);
    segment.steps[i].inputs = groups[i].leaves;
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
