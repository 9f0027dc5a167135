#include <cmath>

#include "ops/tone/adjustments.h"
#include "ops/tone/histograms.h"
#include "ops/tone/moments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Value;

// Two colours with a comma or a hyphen between them. A missing one is black or white, and one alone
// is both.
std::array<Colour, 2> parse_colour_pair(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    if (depth != 0 || (text[i] != ',' && text[i] != '-')) continue;
    return {i == 0 ? Colour{} : parse_colour(text.substr(0, i)),
            i + 1 == text.size() ? kWhiteColour : parse_colour(text.substr(i + 1))};
  }
  return {parse_colour(text), parse_colour(text)};
}

Action parse_level_colours(bool inverse, Words words) {
  return each_picture([=, ends = parse_colour_pair(words[0])](Picture& picture, const Settings&) {
    if (!ends[0].is_gray() || !ends[1].is_gray()) make_colour(picture);
    const auto black = ends[0].samples(picture.layout());
    const auto white = ends[1].samples(picture.layout());
    picture.set_recoloured(map_selected(picture, [&](Value level, int c) {
      return inverse ? fma(to_unit(level), white[c] - black[c], black[c])
                     : levelled(level, {black[c], white[c]});
    }));
  });
}

// The first level from one end at which `count` pixels have been reached.
double level_reaching(std::span<const std::uint32_t> counts, double count, bool from_top) {
  const int last = static_cast<int>(counts.size()) - 1;
  double reached = 0;
  int steps = 0;
  while (steps < last && (reached += counts[from_top ? last - steps : steps]) < count) ++steps;
  return (from_top ? last - steps : steps) * double{plan::kWhite} / last;
}

Action parse_linear_stretch(Words words) {
  const Numbers n = parse_numbers(words[0], "DARKxLIGHT, such as 1x1%", 2);
  return each_picture([n](Picture& picture, plan::Evaluator& evaluator) {
    const double pixels = 1.0 * picture.layout().width * picture.layout().height;
    const double unit = n.has('%') ? pixels / 100 : 1;
    const double dark = n.get(0, 0) * unit;
    const double light = n.values[1] ? *n.values[1] * unit : dark;
    const Histograms luma(picture, evaluator, false);
    const LevelRange range{level_reaching(luma[0], dark, false),
                           level_reaching(luma[0], light, true)};
    picture.set_recoloured(
        map_selected(picture, [&](Value level, int) { return levelled(level, range); }));
  });
}

void auto_gamma(Picture& picture, plan::Evaluator& evaluator) {
  hold_for_statistics(picture, evaluator);
  const std::vector<Moments> moments = moments_of(picture.node, evaluator);
  picture.set_recoloured(map_selected(picture, [&](Value level, int c) {
    const double mean = picture.mask.is_explicit ? moments[c].mean : overall(moments).mean;
    if (mean <= 0 || mean >= 1) return level;
    return levelled(level, {0, plan::kWhite, std::log(mean) / std::log(0.5)});
  }));
}

}  // namespace

void declare_level_colours(Options& options) {
  options.push_back({
      .name = "-level-colors",
      .arguments = "BLACK,WHITE",
      .summary = "Stretch each channel so that two colours become black and white",
      .details = "Either colour may be left out. One colour without a comma stands for both.",
      .parse = std::bind_front(parse_level_colours, false),
  });
  options.push_back({
      .name = "+level-colors",
      .arguments = "BLACK,WHITE",
      .summary = "Map black and white to two colours",
      .details = "The reverse of -level-colors. Alpha is mapped too, unless -channel RGB is set.",
      .call_name = "inverse_level_colors",
      .parse = std::bind_front(parse_level_colours, true),
  });
  options.push_back({
      .name = "-linear-stretch",
      .arguments = "DARKxLIGHT",
      .summary = "Stretch the values, so that some pixels become black and some white",
      .details = "The numbers count pixels, or are percentages if a % appears. All channels share "
                 "one range.",
      .differences =
          "Without LIGHT it is DARK, where ImageMagick takes all other pixels and so thresholds.",
      .calls =
          [] {
            return Calls{{"{dark_percent}x{light_percent}%",
                          {real("dark_percent", "Of the pixels, to become black"),
                           real("light_percent", "Of the pixels, to become white")}}};
          },
      .parse = parse_linear_stretch,
  });
  options.push_back({
      .name = "-auto-gamma",
      .summary = "Apply the gamma that would bring the mean to middle gray",
      .details = "All channels share one gamma, alpha included, unless -channel is set.",
      .parse = [](Words) { return each_picture(auto_gamma); },
  });
}

}  // namespace pixwind::ops
