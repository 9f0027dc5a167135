#include <algorithm>

#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Action parse_limit(Words words) {
  Limits().set(words[0], words[1]);
  return set([resource = words[0], amount = words[1]](Settings& s) {
    Limits limits = s.limits();
    limits.set(resource, amount);
    s.set_limits(limits);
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
          "RESOURCE is width, height, area, pages, kernel, metadata, memory, disk or thread.\n"
          "AMOUNT is such as 2GiB, 500MP or unlimited.\n"
          "It holds for the files and options after it. docs/formats.md has the "
          "defaults.",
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
