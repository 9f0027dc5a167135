#include "ops/tone/stretch.h"

#include "ops/tone/histograms.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

// The first 16-bit value from one end at which more than `skipped` pixels have been passed, or the
// last.
int value_after(std::span<const std::uint32_t> counts, double skipped, bool from_top) {
  const int last = static_cast<int>(counts.size()) - 1;
  const auto bin = [&](int steps) { return from_top ? last - steps : steps; };
  std::uint32_t passed = 0;
  int steps = 0;
  while (steps < last && (passed += counts[bin(steps)]) <= skipped) ++steps;
  return bin(steps) * (65535 / last);
}

}  // namespace

void stretch_contrast(Picture& picture, plan::Evaluator& evaluator, const Clipping& clipping) {
  const double unit =
      clipping.percent ? 1.0 * picture.layout().width * picture.layout().height / 100 : 1;
  const Histograms histograms(picture, evaluator, picture.mask.is_explicit);
  std::vector<std::pair<int, int>> ends(histograms.count());
  for (int i = 0; i < histograms.count(); ++i) {
    ends[i] = {value_after(histograms[i], clipping.dark * unit, false),
               value_after(histograms[i], clipping.light * unit, true)};
  }
  picture.set_recoloured(map_selected(picture, [&](plan::Value level, int channel) {
    const auto [black, white] = ends[histograms.index_for(channel)];
    if (black == white) return level;
    const plan::Value bin = floor(Histograms::raw_bin(level));
    if (black > white) return if_less(bin, black, 0, plan::kWhite);
    return clamp((bin - black) * (double{plan::kWhite} / (white - black)), 0, plan::kWhite);
  }));
}

}  // namespace pixwind::ops
