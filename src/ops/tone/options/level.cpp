#include <algorithm>

#include "ops/arguments/arguments.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Value;

LevelRange parse_level_range(const std::string& text) {
  const Numbers n = parse_numbers(text, "BLACK,WHITE,GAMMA, such as 10%,90%", 3);
  const double unit = plan::kWhite / (n.has('%') ? 100 : kQuantumRange);
  const double black = in_range(n.get(0, 0), -1e9, 1e9, "the black point") * unit;
  const double white = n.values[1] ? in_range(*n.values[1], -1e9, 1e9, "the white point") * unit
                                   : plan::kWhite - black;
  return {black, white, in_range(n.get(2, 1), -1e6, 1e6, "gamma")};
}

Action parse_level(Words words) {
  return each_picture([range = parse_level_range(words[0])](Picture& picture, const Settings&) {
    picture.set_recoloured(
        map_selected(picture, [&](Value level, int) { return levelled(level, range); }));
  });
}

Action parse_unlevel(Words words) {
  const LevelRange range = parse_level_range(words[0]);
  const auto curve = [range](Value x) {
    const Value curved = range.gamma == 1 ? x : if_less(x, 0, x, pow(x, range.gamma));
    return fma(curved, (range.white - range.black) / plan::kWhite, range.black / plan::kWhite);
  };
  return apply_curve(curve, Palette::Kept);
}

Calls level_calls() {
  return Calls{{"{black_percent}%,{white_percent}%,{gamma}",
                {real("black_percent", "The dark end of the range"),
                 real("white_percent", "The light end of the range"),
                 real("gamma", "Of the curve between them", 1)}}};
}

}  // namespace

void declare_level(Options& options) {
  options.push_back({
      .name = "-level",
      .arguments = "BLACK,WHITE,GAMMA",
      .summary = "Stretch a range of values to black and white",
      .details = "The points are out of 65535, or percentages if a % appears. WHITE is 100% less "
                 "BLACK if left\n"
                 "out, and GAMMA 1. The result is clipped.",
      .calls = level_calls,
      .parse = parse_level,
  });
  options.push_back({
      .name = "+level",
      .arguments = "BLACK,WHITE,GAMMA",
      .summary = "Squeeze black and white into a range of values",
      .details = "The reverse of -level.",
      .call_name = "inverse_level",
      .calls = level_calls,
      .parse = parse_unlevel,
  });
  options.push_back({
      .name = "-auto-level",
      .summary = "Stretch the darkest and lightest samples to black and white",
      .details = "All channels share one range, alpha included, unless -channel is set.",
      .parse = [](Words) { return each_picture(auto_level); },
  });
}

}  // namespace pixwind::ops
