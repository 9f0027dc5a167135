#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Threshold& threshold, const LaunchSite& site) {
  Launch launch = site.start("threshold", 16);
  launch.define("CHANNELS", site.input_layout().channels);
  launch.extra.add(threshold.least).add(threshold.most);
  return launch;
}

}  // namespace pixwind::opencl
