#pragma once

#include "core/band.h"
#include "pixwind/page.h"
#include "plan/graph.h"

/// Judging a page by a grid of its pixels.
namespace pixwind::ops {

/// The pixels in about a 37th of an inch; at least 2.
int grid_step(int dpi);

/// Every `step`th pixel of every `step`th row, from the first.
plan::NodePtr every_nth(const plan::NodePtr& picture, int step);

/// Of a part of an 8-bit gray picture.
Histogram count_levels(const ImageView& grid, const Rect& part);

/// The level that `share` of the samples within `levels` lie below; the first if there are none.
int quantile(const Histogram& counts, double share, Span levels = {0, 256});

}  // namespace pixwind::ops
