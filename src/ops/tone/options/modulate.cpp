#include <cmath>

#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

struct Modulation {
  double brightness;
  double saturation;
  double hue_sixths;  // from 0 to 6
};

// Where each channel lies between the least and the greatest, after turning the hue.
plan::Pixel turned_shares(const plan::Pixel& rgb, plan::Value most, plan::Value chroma,
                          double sixths) {
  using plan::Value;
  const Value r = rgb[0];
  const Value g = rgb[1];
  const Value b = rgb[2];
  const Value rise = if_less(r, most, if_less(g, most, r - g, b - r), g - b);
  const Value start = if_less(r, most, if_less(g, most, 4 + sixths, 2 + sixths), sixths);
  const Value raw = start + rise / max(chroma, 1e-20);
  const Value hue = fma(floor(raw * (1.0 / 6)), -6, raw);
  return {clamp(abs(hue - 3) - 1, 0, 1), clamp(2 - abs(hue - 2), 0, 1),
          clamp(2 - abs(hue - 4), 0, 1)};
}

// HSL, with nothing clipped on the way.
plan::Pixel modulated(const plan::Pixel& colours, const Modulation& by) {
  using plan::Value;
  if (colours.size() == 1) return {colours[0] * by.brightness};
  const Value most = max(max(colours[0], colours[1]), colours[2]);
  const Value least = min(min(colours[0], colours[1]), colours[2]);
  const Value lightness = (most + least) * 0.5;
  const Value new_lightness = lightness * by.brightness;

  // A lightness leaves this much room for chroma, of which the saturation is a share.
  const auto room = [](Value l) { return min(l, plan::kWhite - l); };
  const Value old_room = if_less(abs(room(lightness)), 1e-10, 1e-10, room(lightness));
  const Value gain = room(new_lightness) * by.saturation / old_room;

  plan::Pixel out;
  if (by.hue_sixths == 0) {
    for (const Value& colour : colours) out.push_back(fma(colour - lightness, gain, new_lightness));
    return out;
  }
  const Value chroma = most - least;
  for (const Value& share : turned_shares(colours, most, chroma, by.hue_sixths)) {
    out.push_back(fma(share - 0.5, chroma * gain, new_lightness));
  }
  return out;
}

Action parse_modulate(Words words) {
  const Numbers n =
      parse_numbers(words[0], "BRIGHTNESS,SATURATION,HUE in percent, such as 110,130", 3);
  const auto percent = [&](int place) {
    return in_range(n.get(place, 100), -1e6, 1e6, "a percentage");
  };
  const double turns = (percent(2) - 100) / 200;
  const Modulation by{percent(0) / 100, percent(1) / 100, 6 * (turns - std::floor(turns))};
  return each_picture([by](Picture& picture, const Settings& settings) {
    if (!equal_ignoring_case(settings.defines().text("modulate:colorspace").value_or("HSL"),
                             "HSL")) {
      fail_usage("the only modulate:colorspace is HSL");
    }
    picture.set_recoloured(map_colours(
        picture.node, [&](const plan::Pixel& colours) { return modulated(colours, by); }));
  });
}

}  // namespace

void declare_modulate(Options& options) {
  options.push_back({
      .name = "-modulate",
      .arguments = "BRIGHTNESS,SATURATION,HUE",
      .summary = "Scale lightness and saturation, and turn the hue",
      .details =
          "Percentages in the HSL model, each 100 if left out. A HUE of 0 or 200 is half a turn.",
      .differences = "A modulate:colorspace other than HSL is refused.",
      .calls =
          [] {
            return Calls{
                {"{brightness},{saturation},{hue}",
                 {real("brightness", "In percent", 100), real("saturation", "In percent", 100),
                  real("hue", "0 or 200 is half a turn", 100)}}};
          },
      .parse = parse_modulate,
  });
}

}  // namespace pixwind::ops
