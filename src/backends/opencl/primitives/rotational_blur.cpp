#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::RotationalBlur& blur, const LaunchSite& site) {
  Launch launch = site.start("rotational_blur", 1);
  launch.group = {16, 16};  // a square's arcs cross the fewest cache lines
  launch.group_samples = 16 * site.step.layout.channels;
  launch.group_rows = 16;
  launch.define("IN_CHANNELS", site.input_layout().channels);
  launch.define("CHANNELS", site.step.layout.channels);
  launch.add_table(site.device, blur.turns);
  launch.extra.add(static_cast<cl_int>(blur.turns.size()))
      .add(blur.radius)
      .add(blur.left)
      .add(blur.top);
  return launch;
}

}  // namespace pixwind::opencl
