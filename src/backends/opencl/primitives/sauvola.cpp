#include <fmt/core.h>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Sauvola& sauvola, const LaunchSite& site) {
  constexpr int kRows = 16;
  Launch launch = site.start("sauvola", 8);
  launch.group = {site.most_items, 1};
  launch.group_samples = 8 * site.most_items - round_up(2 * sauvola.radius, 8);
  if (launch.group_samples <= 0) {
    throw KernelTooLarge(site.device.facts(), launch.name,
                         fmt::format("work-groups of more than {} items for a window of {}",
                                     site.most_items, sauvola.side()));
  }
  launch.group_rows = kRows;
  launch.define("ITEMS", site.most_items);
  launch.define("ROWS", kRows);
  launch.define("NARROW", sauvola.is_narrow() ? 1 : 0);
  if (sauvola.is_narrow()) {
    launch.add_table(site.device, sauvola.narrow_limits());
  } else {
    launch.add_table(site.device, *sauvola.limits);
  }
  launch.extra.add(sauvola.radius).add(sauvola.inverse_area()).add(launch.group_samples);
  return launch;
}

}  // namespace pixwind::opencl
