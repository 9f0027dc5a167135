#include <fmt/core.h>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Despeckle& despeckle, const LaunchSite& site) {
  constexpr int kRun = 16;
  const int channels = site.step.layout.channels;
  Launch launch = site.start("despeckle", despeckle.dy == 0 ? kRun : 1);
  launch.define("RUN", kRun);
  if (despeckle.dy == 0) {
    launch.extra_samples = kRun * channels;  // the last run has an item for each channel
  } else {
    launch.group_rows *= kRun;
    launch.extra_samples =
        std::abs(despeckle.dx) * kRun * channels;  // runs that enter from the side
  }
  // The kernel walks down or to the right, and is told if that is against the direction.
  const int way = (despeckle.dy != 0 ? despeckle.dy : despeckle.dx) < 0 ? -1 : 1;
  std::string nudges;
  for (const plan::Despeckle::Nudge& nudge : plan::Despeckle::kNudges) {
    nudges += fmt::format(" NUDGE({}, {}, {:d})", way * nudge.way, nudge.sign, nudge.checks_behind);
  }
  launch.macros["NUDGES"] = nudges;
  launch.define("REACH", plan::Despeckle::kReach);
  launch.extra.add(way * despeckle.dx).add(way * despeckle.dy).add(despeckle.step);
  return launch;
}

}  // namespace pixwind::opencl
