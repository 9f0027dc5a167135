#include "base/text.h"
#include "ops/job/option.h"

namespace pixwind::ops {

void declare_gravity(Options& options) {
  options.push_back({
      .name = "-gravity",
      .arguments = "SIDE",
      .kind = Kind::Setting,
      .summary = "Choose where the offsets of -crop, -extent, -composite and text count from",
      .details = fmt::format("SIDE is one of {}.\nIt also aligns the pictures of -append.",
                             join(kGravityNames, ", ")),
      .choices = {kGravityNames.begin(), kGravityNames.end()},
      .parse = [](Words words) { return assign(&Settings::gravity, parse_gravity(words[0])); },
  });
  options.push_back(resetting("+gravity", "Count from the top left again", &Settings::gravity));
}

}  // namespace pixwind::ops
