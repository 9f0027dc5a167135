#include "ops/scans/clean/polarity.h"

#include <algorithm>

#include "ops/scans/bilevel.h"
#include "ops/scans/grid.h"
#include "ops/scans/marks.h"
#include "ops/scans/otsu.h"

namespace pixwind::ops {
namespace {

constexpr int kPatchSide = 12;           // samples: a third of an inch
constexpr int kFaintestInk = 12;         // levels
constexpr double kLightestGround = 0.8;  // of the letters on it

/// Letters cover less than half of a patch, so its median is the ground, however it is lit. Grain,
/// edges and photographs stray from the median both ways alike.
struct Patches {
  explicit Patches(const ImageView& samples) {
    for (int y = kPatchSide; y <= samples.layout.height; y += kPatchSide) {
      for (int x = kPatchSide; x <= samples.layout.width; x += kPatchSide) {
        const Histogram counts = count_levels(samples, {{x - kPatchSide, x}, {y - kPatchSide, y}});
        const int ground = quantile(counts, 0.5);
        const int below = ground - quantile(counts, 0.03);
        const int above = quantile(counts, 0.97) - ground;
        ++all;
        if (below > 2 * above + kFaintestInk) ++with_dark_marks;
        if (above > 2 * below + kFaintestInk) ++with_light_marks;
      }
    }
  }

  int all = 0;
  int with_dark_marks = 0;
  int with_light_marks = 0;
};

}  // namespace

bool has_light_letters(const plan::NodePtr& gray, int dpi, plan::Evaluator& evaluator) {
  const Band samples =
      evaluator.fetch(plan::levels_as(every_nth(gray, grid_step(dpi)), SampleType::U8), {});
  const Patches patches(samples.view);
  if (patches.with_dark_marks > 2 * patches.with_light_marks) return false;
  if (patches.with_light_marks > std::max(4 * patches.with_dark_marks, patches.all / 4))
    return true;
  const Histogram counts = count_levels(samples.view, whole_of(samples.view.layout));
  const int threshold = otsu_threshold(counts);
  const int ground = quantile(counts, 0.5);
  if (ground > threshold || ground > kLightestGround * quantile(counts, 0.5, {threshold + 1, 256}))
    return false;

  // Little text, or text of both kinds: count the letters at the page's one threshold.
  const auto letters = [&](const plan::NodePtr& bits) {
    const Marks marks(evaluator.fetch(bits, {}), {}, dpi);
    return marks.count_letters(marks.text_height());
  };
  const plan::NodePtr bits = white_above(gray, threshold);
  return letters(negative(bits)) > 10 + 1.5 * letters(bits);
}

}  // namespace pixwind::ops
