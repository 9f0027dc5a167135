#include "ops/scans/tones.h"

#include <algorithm>
#include <cmath>

#include "core/band.h"
#include "ops/scans/grid.h"
#include "ops/scans/otsu.h"

namespace pixwind::ops {
namespace {

struct Levels {
  Levels(const Histogram& counts, Span range) : median(quantile(counts, 0.5, range)) {
    for (int level = range.begin; level < range.end; ++level) {
      pixels += counts[level];
      mean += 1.0 * counts[level] * level;
    }
    if (pixels > 0) mean /= pixels;
  }

  double pixels = 0;
  double mean = 0;
  int median;
};

}  // namespace

Tones::Tones(const Histogram& counts) : threshold(otsu_threshold(counts)) {
  const Levels all(counts, {0, 256});
  const Levels darker(counts, {0, threshold + 1});
  const Levels lighter(counts, {threshold + 1, 256});
  paper = lighter.median;
  is_dark = darker.pixels > lighter.pixels && darker.mean < 0.8 * lighter.mean;

  // On a page with next to no ink, Otsu's method splits the paper's own grain.
  const double grain = Levels(counts, {all.median, 256}).mean - all.median;
  if (!is_dark &&
      (threshold < 0 || threshold > all.median - std::max(0.12 * all.median, 6 * grain))) {
    paper = all.median;
    const int safe = static_cast<int>(paper - std::clamp(8 * grain, 0.2 * paper, 0.5 * paper));
    threshold = std::min(threshold < 0 ? paper - 1 : threshold, safe);
  }
  const Levels inked(counts, {0, threshold + 1});
  ink = inked.pixels > 0.001 * all.pixels ? inked.mean : 0;
}

}  // namespace pixwind::ops
