#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Sauvola& sauvola, const LaunchSite& site) {
  constexpr int kItems = 256;
  constexpr int kRows = 16;
  Launch launch = site.start("sauvola", 8);
  launch.group = {kItems, 1};
  launch.group_samples = 8 * kItems - round_up(2 * sauvola.radius, 8);
  launch.group_rows = kRows;
  launch.define("ITEMS", kItems);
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
