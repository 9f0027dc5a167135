#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Rank& rank, const LaunchSite& site) {
  const bool packed = site.step.layout.type == SampleType::Bit;
  const int run = packed ? 32 : site.step.layout.type == SampleType::U8 ? 16 : 4;
  Launch launch = site.start(packed ? "rank_bits" : "rank", run);
  launch.group = {32, 8};  // a page has few such runs to a row
  launch.group_samples = 32 * run;
  launch.group_rows = 8;
  if (!packed) {
    launch.define("RUN", run);
    launch.define("MIDDLE", rank.takes_extreme() ? 0 : 1);
    launch.define("LEAST", rank.takes_least() ? 1 : 0);
  }
  launch.add_table(site.device, rank.taps);
  launch.extra.add(static_cast<cl_int>(rank.taps.size())).add(rank.index);
  if (packed) launch.extra.add(rank.white_outside ? ~0U : 0U);
  return launch;
}

}  // namespace pixwind::opencl
