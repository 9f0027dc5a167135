#include "ops/arguments.h"
#include "ops/histograms.h"
#include "ops/tone.h"

namespace pixwind::ops {
namespace {

// The first bin from one end at which more than `skipped` pixels have been passed, or the last.
int bin_after(std::span<const std::uint32_t> counts, double skipped, bool from_top) {
  const auto bin = [&](int steps) { return from_top ? Histograms::kBins - 1 - steps : steps; };
  double passed = 0;
  int steps = 0;
  while (steps + 1 < Histograms::kBins && (passed += counts[bin(steps)]) <= skipped) ++steps;
  return bin(steps);
}

Action stretch(double dark, double light, bool percent) {
  return each_picture([=](Picture& picture, plan::Evaluator& evaluator) {
    const double unit = percent ? 1.0 * picture.layout().width * picture.layout().height / 100 : 1;
    const Histograms histograms(picture, evaluator, picture.mask.is_explicit);
    picture.set_recoloured(map_selected(picture, [&](plan::Value level, int channel) {
      const auto counts = histograms[histograms.index_for(channel)];
      const int black = bin_after(counts, dark * unit, false);
      const int white = bin_after(counts, light * unit, true);
      if (black == white) return level;
      const plan::Value bin = floor(Histograms::raw_bin(level));
      if (black > white) return if_less(bin, black, 0, plan::kWhite);
      return clamp((bin - black) * (double{plan::kWhite} / (white - black)), 0, plan::kWhite);
    }));
  });
}

Action parse_contrast_stretch(Words words) {
  const Numbers n = parse_numbers(words[0], "DARKxLIGHT, such as 2%x1%", 2);
  const double most = n.has('%') ? 100 : 1e12;
  const double dark = in_range(n.get(0, 0), 0, most, "the dark share");
  return stretch(dark, in_range(n.get(1, dark), 0, most, "the light share"), n.has('%'));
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
      .parse = parse_contrast_stretch,
  });
  options.push_back({
      .name = "-normalize",
      .summary = "The same as -contrast-stretch 2%x1%",
      .parse = [](Words) { return stretch(2, 1, true); },
  });
}

}  // namespace pixwind::ops
