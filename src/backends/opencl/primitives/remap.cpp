#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Remap& remap, const LaunchSite& site) {
  Launch launch = site.start("remap", site.step.layout.channels);
  launch.add_table(site.device, remap.columns);
  launch.add_table(site.device, remap.rows);
  launch.extra.add(remap.fill).add(static_cast<cl_int>(remap.transposed));
  return launch;
}

}  // namespace pixwind::opencl
