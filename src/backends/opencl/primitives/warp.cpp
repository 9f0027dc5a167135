#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Warp& warp, const LaunchSite& site) {
  using plan::Warp;
  const Layout& in = site.input_layout();
  Launch launch = site.start("warp", in.channels);
  launch.define("CHANNELS", in.channels);
  launch.define("FALLOFF_STEPS", warp.falloff.empty() ? 0 : Warp::kFalloffSteps);
  launch.add_table(site.device, warp.falloff);
  launch.extra.add(warp.map);
  launch.extra.add(std::array{Warp::kLeast, Warp::most(in.width), Warp::most(in.height)});
  return launch;
}

}  // namespace pixwind::opencl
