#include "ops/scans/lines.h"

namespace pixwind::ops {

LineMasks::LineMasks(const Ink& page, int dpi) {
  const int widest = dpi / 20;
  const int shortest = dpi / 4;
  closed = page.closed(widest / 3, widest / 3);
  hollow = closed - closed.opened(widest, widest);
  horizontal = hollow.opened(shortest, 1);
  vertical = hollow.opened(1, shortest);
}

Rules::Rules(const Ink& page, int resolution) : dpi(resolution) {
  // A solid area is no rule, and nor is its fringe.
  const Ink thin = page - page.opened(dpi / 20, dpi / 20).dilated(5, 5);
  horizontal = page.opened(dpi / 2, 1) & thin;
  vertical = page.opened(1, dpi / 2) & thin;
}

Ink Rules::taken_from(const Ink& page) const {
  const int fringe = 2 * std::max(1, (dpi + 100) / 300) + 1;
  const int widest_gap = dpi / 60 * 2 + 1;
  const Ink across = horizontal.dilated(1, fringe);
  const Ink down = vertical.dilated(fringe, 1);
  // A rule's ragged edge goes with it, except where a letter meets it.
  const Ink letters = page - (across | down);
  const Ink rest = (page - (horizontal | vertical)) & letters.dilated(fringe, fringe);
  // A stroke that crosses a rule has ink on both sides of it.
  const Ink bridges =
      (across & rest.closed_safely(1, widest_gap)) | (down & rest.closed_safely(widest_gap, 1));
  return rest | (page & bridges);
}

}  // namespace pixwind::ops
