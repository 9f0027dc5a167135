#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Logic& logic, const LaunchSite& site) {
  Launch launch = site.start("logic", 32);
  launch.inputs = {site.step.inputs.front(), site.step.inputs.back()};
  launch.extra.add(logic.truth);
  return launch;
}

}  // namespace pixwind::opencl
