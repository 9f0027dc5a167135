#include "backends/opencl/primitives/fusion.h"

#include <stdexcept>
#include <utility>

#include "base/overloaded.h"

namespace pixwind::opencl {
namespace {

Launch launch_without_programs(const LaunchSite& site) {
  for (const auto make_fused : {make_separable_launch, make_resize_launch}) {
    if (std::optional<Launch> fused = make_fused(site)) return std::move(*fused);
  }
  return std::visit(Overloaded{[](const plan::Input&) -> Launch {
                                 throw std::logic_error("an input is no launch");
                               },
                               [&](const auto& primitive) { return make_launch(primitive, site); }},
                    site.step.primitive);
}

}  // namespace

std::vector<std::optional<Launch>> make_launches(Device& device, const plan::Segment& segment,
                                                 int most_items) {
  const std::vector<int> uses = segment.use_counts();
  const auto site_of = [&](int step) {
    return LaunchSite{device, segment, segment.steps[step], uses, most_items};
  };
  std::vector<std::optional<Launch>> launches(segment.size());
  std::vector<bool> is_needed(segment.size());
  is_needed.back() = true;

  // From the result backwards, since a launch decides which earlier steps are needed at all.
  for (int i = segment.size() - 1; i >= segment.input_count(); --i) {
    if (!is_needed[i]) continue;
    const LaunchSite site = site_of(i);
    std::optional<Launch>& launch = launches[i];
    for (const int input : site.step.inputs) {
      if (launch || input < segment.input_count() || site.private_step(input) == nullptr ||
          !fits_after(site)) {
        continue;
      }
      launches[input] =
          launch_without_programs(site_of(input));  // kept for its turn, if it takes none
      if (!launches[input]->takes_after) continue;
      launch = std::exchange(launches[input], std::nullopt);
      add_after(*launch, site, input);
    }
    if (!launch) launch = launch_without_programs(site);

    const int first = launch->inputs[0];
    if (launch->takes_before && site.private_step(first) != nullptr &&
        fits_before(site_of(first))) {
      add_before(*launch, site_of(first));
    }
    launch->drop_rows_to_fit(most_items);
    if (launch->has_program) launch->add_table(device, launch->constants);
    for (const int input : launch->inputs) is_needed[input] = true;
  }
  return launches;
}

}  // namespace pixwind::opencl
