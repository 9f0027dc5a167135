#pragma once

#include <functional>

#include "ops/job/border.h"
#include "ops/job/channels.h"

namespace pixwind::ops {

using Transform = std::function<plan::NodePtr(const plan::NodePtr&)>;

/// ImageMagick's rule for every linear filter: a colour counts as much as its pixel is opaque.
struct WeightedSum {
  /// The filter by itself, on all channels alike. It is given premultiplied colours, so it may be
  /// several passes in a row, and any fill must be premultiplied_border()'s.
  Transform sum;

  Selection selection;
  double bias = 0;  ///< In levels, added before the division by alpha.

  /// Where unselected channels come from; the input if not given.
  Transform unselected;

  plan::NodePtr apply(const plan::NodePtr& picture) const;
};

/// Whether passes with this selection can share one WeightedSum. An unselected alpha weights every
/// pass afresh.
bool passes_can_merge(const Layout& layout, const Selection& selection);

Border premultiplied_border(Border border, const Layout& layout);

}  // namespace pixwind::ops
