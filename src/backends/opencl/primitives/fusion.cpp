#include "backends/opencl/primitives/fusion.h"

#include <stdexcept>
#include <utility>

#include "base/overloaded.h"

namespace pixwind::opencl {
namespace {

Pass pass_without_programs(const PassSite& site) {
  for (const auto make_fused : {make_separable_pass, make_resize_pass}) {
    if (std::optional<Pass> fused = make_fused(site)) return std::move(*fused);
  }
  return std::visit(
      Overloaded{[](const plan::Input&) -> Pass { throw std::logic_error("an input is no pass"); },
                 [&](const auto& primitive) { return make_pass(primitive, site); }},
      site.step.primitive);
}

}  // namespace

std::vector<std::optional<Pass>> make_passes(Device& device, const plan::Segment& segment) {
  const std::vector<int> uses = segment.use_counts();
  const auto site_of = [&](int step) {
    return PassSite{device, segment, segment.steps[step], uses};
  };
  std::vector<std::optional<Pass>> passes(segment.size());
  std::vector<bool> is_needed(segment.size());
  is_needed.back() = true;

  // From the result backwards, since a pass decides which earlier steps are needed at all.
  for (int i = segment.size() - 1; i >= segment.input_count(); --i) {
    if (!is_needed[i]) continue;
    const PassSite site = site_of(i);
    std::optional<Pass>& pass = passes[i];
    for (const int input : site.step.inputs) {
      if (pass || input < segment.input_count() || site.private_step(input) == nullptr ||
          !fits_after(site)) {
        continue;
      }
      passes[input] = pass_without_programs(site_of(input));  // kept for its turn, if it takes none
      if (!passes[input]->takes_after) continue;
      pass = std::exchange(passes[input], std::nullopt);
      add_after(*pass, site, input);
    }
    if (!pass) pass = pass_without_programs(site);

    const int first = pass->inputs[0];
    if (pass->takes_before && site.private_step(first) != nullptr && fits_before(site_of(first))) {
      add_before(*pass, site_of(first));
    }
    if (pass->has_program) pass->add_table(device, pass->constants);
    for (const int input : pass->inputs) is_needed[input] = true;
  }
  return passes;
}

}  // namespace pixwind::opencl
