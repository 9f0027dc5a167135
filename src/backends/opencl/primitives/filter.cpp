#include <algorithm>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Filter& filter, const LaunchSite& site) {
  // A long filter's work-items compute eight neighbouring outputs, which share their loads.
  const bool is_long = filter.dilation == 1 && filter.weights.size() > 16;
  Launch launch;
  if (filter.axis == plan::Axis::Y) {
    launch = site.start("filter_y", 4);
    launch.define("ROWS", is_long ? 8 : 1);
    launch.group_rows *= is_long ? 8 : 1;
  } else if (is_long) {
    launch = site.start("filter_x_long", 1);
    launch.group = {std::min(128, site.most_items), 1};
    launch.define("ITEMS", launch.items());
    launch.group_samples = 8 * launch.items();
    launch.group_rows = 1;
    launch.group_multiple = site.step.layout.channels;
  } else {
    launch = site.start("filter_x", 1);
  }
  launch.add_table(site.device, filter.weights);
  launch.extra.add(static_cast<cl_int>(filter.weights.size()));
  launch.extra.add(filter.offset).add(filter.dilation).add(static_cast<cl_int>(filter.edge));
  return launch;
}

}  // namespace pixwind::opencl
