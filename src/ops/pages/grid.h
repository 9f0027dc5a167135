#pragma once

#include "core/band.h"
#include "pixwind/page.h"
#include "plan/graph.h"

/// Judging a page by a grid of its pixels.
namespace pixwind::ops {

/// Every `step`th pixel of every `step`th row, from the first.
plan::NodePtr every_nth(const plan::NodePtr& picture, int step);

/// Of a part of an 8-bit gray picture.
Histogram count_levels(const ImageView& grid, const Rect& part);

/// The level that `share` of the counted samples lie below; 0 if there are none.
int quantile(const Histogram& counts, double share);

}  // namespace pixwind::ops
