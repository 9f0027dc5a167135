#include "exec/kept_plan.h"

namespace pixwind::exec {

bool is_small(const plan::Segment& segment) {
  constexpr double kLeastLargeCost = 1e7;  // about half a millisecond of one core
  return segment.cost({{0, segment.layout().width}, {0, segment.layout().height}}) <
         kLeastLargeCost;
}

std::span<const std::unique_ptr<Program>> KeptPlan::programs_for(
    const std::shared_ptr<Backend>& cpu) {
  std::string name = cpu->name();  // which tells the instruction set and the threads
  if (name == cpu_name_) return programs_;
  std::vector<std::unique_ptr<Program>> programs;
  for (const plan::Segment& segment : segments_) {
    const bool keeps = segment.size() > 1 && is_small(segment);
    programs.push_back(keeps ? cpu->prepare(segment) : nullptr);
  }
  programs_ = std::move(programs);
  cpu_ = cpu;
  cpu_name_ = std::move(name);
  return programs_;
}

void KeptPlan::release_pictures() {
  for (const plan::Segment& segment : segments_) {
    if (segment.held_in) segment.held_in->whole = {};
  }
}

}  // namespace pixwind::exec
