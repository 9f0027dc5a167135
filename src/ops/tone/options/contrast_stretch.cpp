#include "ops/arguments/arguments.h"
#include "ops/tone/stretch.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

Action stretch(const Clipping& clipping) {
  return each_picture([=](Picture& picture, plan::Evaluator& evaluator) {
    stretch_contrast(picture, evaluator, clipping);
  });
}

Action parse_contrast_stretch(Words words) {
  const Numbers n = parse_numbers(words[0], "DARKxLIGHT, such as 2%x1%", 2);
  const double most = n.has('%') ? 100 : 1e12;
  const double dark = in_range(n.get(0, 0), 0, most, "the dark share");
  return stretch({dark, in_range(n.get(1, dark), 0, most, "the light share"), n.has('%')});
}

}  // namespace

void declare_contrast_stretch(Options& options) {
  options.push_back({
      .name = "-contrast-stretch",
      .arguments = "DARKxLIGHT",
      .summary = "Stretch the values, letting some pixels clip",
      .details = "DARK pixels become black and LIGHT pixels white: counts, or percentages if a % "
                 "appears. LIGHT is\n"
                 "DARK if left out. The luma decides for all channels, unless -channel is set.",
      .calls =
          [] {
            return Calls{{"{dark_percent}{x:light_percent}%",
                          {real("dark_percent", "The share of the pixels that become black"),
                           if_given(real("light_percent",
                                         "The share that become white; the same if left out"))}}};
          },
      .parse = parse_contrast_stretch,
  });
  options.push_back({
      .name = "-normalize",
      .summary = "The same as -contrast-stretch 2%x1%",
      .differences =
          "An RGB picture of grays keeps its three channels, where ImageMagick makes it gray.",
      .parse = [](Words) { return stretch({}); },
  });
}

}  // namespace pixwind::ops
