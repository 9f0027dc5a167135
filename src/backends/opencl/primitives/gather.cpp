#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Gather& gather, const LaunchSite& site) {
  using plan::Gather;
  const int channels = site.step.layout.channels;
  Launch launch = site.start("gather", channels);
  launch.define("CHANNELS", channels);
  launch.define("CUBIC", gather.kernel == Gather::Kernel::Cubic ? 1 : 0);
  launch.define("ELLIPTICAL", gather.kernel == Gather::Kernel::Elliptical ? 1 : 0);
  launch.define("FALLOFF_SIZE", Gather::kFalloffSize);
  launch.add_table(site.device, gather.weights);
  launch.extra.add(std::array{Gather::kFarthest, Gather::kLeastRadius, Gather::kLargestRadius});
  return launch;
}

}  // namespace pixwind::opencl
