#include <algorithm>

#include "base/text.h"
#include "core/site.h"
#include "ops/job/deadline.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Action parse_limit(Words words) {
  if (equal_ignoring_case(words[0], "time")) {
    return [seconds = parse_time_limit(words[1])](Job& job) {
      limit_time(job, site().capped(seconds));
    };
  }
  Limits().set(words[0], words[1]);
  return set([resource = words[0], amount = words[1]](Settings& s) {
    Limits limits = s.limits();
    limits.set(resource, amount);
    s.set_limits(site().capped(limits));
  });
}

}  // namespace

void declare_limits(Options& options) {
  options.push_back({
      .name = "-limit",
      .arguments = "RESOURCE AMOUNT",
      .kind = Kind::Setting,
      .summary = "Change a limit on what is read or computed",
      .details =
          "RESOURCE is width, height, area, pages, kernel, metadata, memory, disk, thread or "
          "time.\n"
          "AMOUNT is such as 2GiB, 500MP or unlimited, and a time is in seconds, from this option "
          "on.\n"
          "It holds for the files and options after it, and cannot pass the site's policy.\n"
          "-list resource shows the limits. file, map and throttle steer only ImageMagick's cache.",
      .differences = "A picture past the area is refused, where ImageMagick moves it to the disk.",
      .parse = parse_limit,
  });
  options.push_back({
      .name = "-quiet",
      .kind = Kind::Setting,
      .summary = "Give no warnings",
      .parse = [](Words) { return [](Job& job) { job.silence_warnings(); }; },
  });
  options.push_back({
      .name = "-regard-warnings",
      .kind = Kind::Setting,
      .summary = "Make any warning an error",
      .details =
          "A JPEG that is cut short, for one, then fails instead of being read as far as it goes.",
      .parse = [](Words) { return [](Job& job) { job.regard_warnings(); }; },
  });
}

}  // namespace pixwind::ops
