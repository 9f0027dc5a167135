#include "ops/scans/clean/show_through.h"

#include "ops/scans/bilevel.h"
#include "ops/scans/grid.h"
#include "ops/scans/otsu.h"

namespace pixwind::ops {

double show_through(Scan& scan) {
  // These were chosen on drawn pages with a blurred back, and on receipts, whose gaps must stay.
  constexpr int kLightestMark = 232;      // in the levelled page
  constexpr double kLeastMarks = 0.4;     // of the ink's area
  constexpr double kSharpestEdge = 0.65;  // of a mark's depth

  plan::Evaluator& evaluator = scan.evaluator();
  const Ink marks =
      Ink{white_above(scan.levelled(), kLightestMark)} - Ink{scan.bits()}.dilated(7, 7);
  const Band mask = evaluator.fetch(marks.bits, {});
  const auto ink = static_cast<double>(count_ink(scan.marks().bits().view));
  if (static_cast<double>(count_ink(mask.view)) <= kLeastMarks * ink) return 0;

  const Ink elsewhere{evaluator.compute(negative(plan::input(mask)))};
  const auto counts_of = [&](const plan::NodePtr& levels) {
    return byte_histograms(painted(levels, elsewhere, kWhiteColour), evaluator)[0];
  };
  const Histogram levels = counts_of(scan.levelled());
  const int edge = quantile(counts_of(edge_strength(scan.levelled())), 0.5, {0, 255});
  if (edge > kSharpestEdge * (255 - quantile(levels, 0.5, {0, 255}))) return 0;
  return (255.0 - quantile(levels, 0.1, {0, 255})) / (255 - Contrast::kLevelledInk);
}

}  // namespace pixwind::ops
