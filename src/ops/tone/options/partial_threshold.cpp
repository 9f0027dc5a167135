// The thresholds that leave some values as they are, or that take more than one level.

#include "base/text.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"
#include "plan/random.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

// Each selected sample is replaced by what `decide` makes of it and of the value that is compared:
// the luma, or after -channel the sample itself.
void decide_samples(Picture& picture,
                    const std::function<Value(Value level, Value compared, int c)>& decide) {
  const Selection selection = picture.selection();
  picture.set_computed(plan::point(picture.node, [&](const Pixel& in) {
    Pixel out = in;
    for (int c = 0; c < selection.count; ++c) {
      if (selection[c]) out[c] = decide(in[c], picture.mask.is_explicit ? in[c] : luma(in), c);
    }
    return out;
  }));
}

double levels_per_unit(const Numbers& n) {
  return plan::kWhite / (n.has('%') ? 100 : kQuantumRange);
}

Action parse_one_sided(bool to_white, Words words) {
  const Numbers n = parse_numbers(words[0], "a threshold such as 50%, or RED,GREEN,BLUE", 4);
  const auto level = [&](int place) {
    return in_range(n.get(place, n.get(0, 0)), -1e9, 1e9, "the threshold") * levels_per_unit(n);
  };
  const Colour thresholds{level(0), level(1), level(2), level(3)};
  return each_picture([=, has_alpha = n.values[3].has_value()](Picture& picture, const Settings&) {
    if (!thresholds.is_gray() || picture.mask.is_explicit) make_colour(picture);
    const auto limit = thresholds.samples(picture.layout());
    const int colours = picture.layout().colour_channels();
    const bool only_alpha = !picture.mask.red && !picture.mask.green && !picture.mask.blue;
    decide_samples(picture, [&](Value own, Value compared, int c) {
      if (c == colours && !has_alpha && !only_alpha) return own;
      return to_white ? if_less(limit[c], compared, plan::kWhite, own)
                      : if_less(compared, limit[c], 0, own);
    });
  });
}

Action parse_range_threshold(Words words) {
  const Numbers n = parse_numbers(words[0], "four levels, such as 20,40,60,80%", 4);
  std::array<double, 4> at{};
  for (int i = 0; i < 4; ++i) {
    at[i] = n.values[i] ? in_range(*n.values[i], -1e9, 1e9, "a level") * levels_per_unit(n)
                        : at[std::max(i - 1, 0)];
  }
  return each_picture([at](Picture& picture, const Settings&) {
    if (picture.mask.is_explicit) make_colour(picture);
    decide_samples(picture, [&](Value, Value x, int) {
      const Value rising = if_less(x, at[0], 0, (x - at[0]) * safe_inverse(at[1] - at[0]));
      const Value falling = if_less(at[3], x, 0, (at[3] - x) * safe_inverse(at[3] - at[2]));
      return if_less(x, at[1], rising, if_less(at[2], x, falling, 1)) * plan::kWhite;
    });
  });
}

Action parse_color_threshold(Words words) {
  const std::vector<std::string_view> ends = split(words[0], "-");
  if (ends.size() != 2) fail_usage("expected two colours, such as 'rgb(0,0,99)-rgb(50,50,255)'");
  return each_picture([low = parse_colour(ends[0]), high = parse_colour(ends[1])](Picture& picture,
                                                                                  const Settings&) {
    if (picture.space != nullptr) fail_usage("it takes only a picture in RGB or gray");
    picture.unfold_colours();
    // As in ImageMagick, gray is held against the two reds alone.
    const int compared = picture.layout().colour_channels();
    make_colour(picture);
    const auto least = low.samples({.channels = 3});
    const auto most = high.samples({.channels = 3});
    picture.set_computed(map_colours(picture.node, [&](const Pixel& colours) {
      Value inside = plan::kWhite;
      for (int c = 0; c < compared; ++c) {
        inside = if_less(colours[c], least[c], 0, if_less(most[c], colours[c], 0, inside));
      }
      return Pixel(3, inside);
    }));
  });
}

Action parse_random_threshold(Words words) {
  const Numbers n = parse_numbers(words[0], "LOWxHIGH, such as 20x80%", 2);
  const double low = n.get(0, 0) * levels_per_unit(n);
  const double high = n.values[1] ? *n.values[1] * levels_per_unit(n) : plan::kWhite;
  return each_picture([=](Picture& picture, const Settings& settings) {
    const std::uint32_t layer = next_noise_layer(picture, settings);
    picture.set_computed(map_selected(picture, [&](Value level, int c) {
      const Value drawn = random(plan::scramble(layer + c), level) * plan::kWhite;
      return if_less(if_less(level, low, low, if_less(high, level, high, drawn)), level,
                     plan::kWhite, 0);
    }));
  });
}

}  // namespace

void declare_partial_threshold(Options& options) {
  options.push_back({
      .name = "-black-threshold",
      .arguments = "VALUE",
      .summary = "Make pixels below a luma black, and leave the others",
      .details =
          "VALUE is out of 65535, or a percentage, or RED,GREEN,BLUE,ALPHA. After -channel, each\n"
          "channel is compared by itself.",
      .differences =
          "A gray picture stays one where the result is gray.\n"
          "Alpha changes only if it has a value of its own, or is the only channel chosen.",
      .calls =
          [] {
            return Calls{{"{percent}%", {real("percent", "The level, as a share of white")}}};
          },
      .parse = std::bind_front(parse_one_sided, false),
  });
  options.push_back({
      .name = "-white-threshold",
      .arguments = "VALUE",
      .summary = "Make pixels above a luma white, and leave the others",
      .details =
          "VALUE is out of 65535, or a percentage, or RED,GREEN,BLUE,ALPHA. After -channel, each\n"
          "channel is compared by itself.",
      .differences =
          "A gray picture stays one where the result is gray.\n"
          "Alpha changes only if it has a value of its own, or is the only channel chosen.",
      .calls =
          [] {
            return Calls{{"{percent}%", {real("percent", "The level, as a share of white")}}};
          },
      .parse = std::bind_front(parse_one_sided, true),
  });
  options.push_back({
      .name = "-range-threshold",
      .arguments = "LEVELS",
      .summary = "Make a range of lumas white, and the rest black",
      .details = "LEVELS are four, out of 65535 or in percent: where the rise to white begins and "
                 "ends, and\n"
                 "where the fall to black does.",
      .differences = "A gray picture stays one where the result is gray.",
      .parse = parse_range_threshold,
  });
  options.push_back({
      .name = "-color-threshold",
      .arguments = "LOW-HIGH",
      .summary = "Make the colours between two colours white, and the rest black",
      .differences = "The picture must be in RGB or gray.\nIt compares the three colours whatever "
                     "-channel says, and keeps alpha.",
      .parse = parse_color_threshold,
  });
  options.push_back({
      .name = "-random-threshold",
      .arguments = "LOWxHIGH",
      .summary = "Threshold each sample at a random level",
      .details = "Samples below LOW become black, and those above HIGH white.",
      .differences = "The levels are as random as ImageMagick's, but not the same.",
      .parse = parse_random_threshold,
  });
}

}  // namespace pixwind::ops
