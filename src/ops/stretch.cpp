#include "ops/stretch.h"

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

}  // namespace

void stretch_contrast(Picture& picture, plan::Evaluator& evaluator, const Clipping& clipping) {
  const double unit =
      clipping.percent ? 1.0 * picture.layout().width * picture.layout().height / 100 : 1;
  const Histograms histograms(picture, evaluator, picture.mask.is_explicit);
  picture.set_recoloured(map_selected(picture, [&](plan::Value level, int channel) {
    const auto counts = histograms[histograms.index_for(channel)];
    const int black = bin_after(counts, clipping.dark * unit, false);
    const int white = bin_after(counts, clipping.light * unit, true);
    if (black == white) return level;
    const plan::Value bin = floor(Histograms::raw_bin(level));
    if (black > white) return if_less(bin, black, 0, plan::kWhite);
    return clamp((bin - black) * (double{plan::kWhite} / (white - black)), 0, plan::kWhite);
  }));
}

}  // namespace pixwind::ops
