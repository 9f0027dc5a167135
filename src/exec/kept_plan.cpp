#include "exec/kept_plan.h"

#include "choice/automatic.h"

namespace pixwind::exec {

std::span<const std::unique_ptr<Program>> KeptPlan::programs_for(
    const std::shared_ptr<Backend>& cpu) {
  std::string name = cpu->name();  // which tells the instruction set and the threads
  if (name == cpu_name_) return programs_;
  std::vector<std::unique_ptr<Program>> programs;
  for (const plan::Segment& segment : segments_) {
    const bool keeps = segment.size() > 1 && is_too_small_for_a_gpu(segment);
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
