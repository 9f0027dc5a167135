#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {

void declare_equalize(Options& options) {
  options.push_back({
      .name = "-equalize",
      .summary = "Spread the values evenly",
      .details = "One table, from the histogram of the luma, maps every channel, alpha included. "
                 "With -channel,\n"
                 "each channel has its own, unless the list names Sync.",
      .parse = [](Words) { return each_picture(equalize); },
  });
}

}  // namespace pixwind::ops
