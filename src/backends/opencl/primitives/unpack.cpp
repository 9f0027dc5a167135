#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

Launch make_launch(const plan::Unpack& /*unpack*/, const LaunchSite& site) {
  return site.start("unpack", 16);
}

}  // namespace pixwind::opencl
