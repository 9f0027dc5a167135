#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Action with_mask(const ChannelMask& mask) {
  return each_picture([mask](Picture& picture, const Settings&) {
    if (mask.is_explicit) picture.unfold_colours();
    picture.mask = mask;
  });
}

}  // namespace

void declare_channel(Options& options) {
  options.push_back({
      .name = "-channel",
      .arguments = "CHANNELS",
      .summary = "Choose the channels that later operators change",
      .details =
          "CHANNELS is letters of RGBA, or a list such as Red,Blue. R is a gray picture's gray.\n"
          "The choice belongs to the pictures now in the list. By default all channels change, "
          "alpha too.",
      .parse = [](Words words) { return with_mask(parse_channel_mask(words[0])); },
  });
  options.push_back({
      .name = "+channel",
      .summary = "Change all channels again",
      .parse = [](Words) { return with_mask({}); },
  });
}

}  // namespace pixwind::ops
