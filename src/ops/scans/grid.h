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

/// The reverse: a picture of the page's size, interpolated between samples that lie `step` apart.
plan::NodePtr spread_over(const plan::NodePtr& samples, int step, const Layout& page);

/// The mean of the square around each pixel.
plan::NodePtr box_mean(const plan::NodePtr& picture, int side);

/// A Gaussian blur, as 8 bits.
plan::NodePtr softened(const plan::NodePtr& picture, double sigma_px);

/// How much the 3x3 pixels around each one differ, in the channel where they differ most.
plan::NodePtr edge_strength(const plan::NodePtr& picture);

/// A sample of an 8-bit gray picture.
inline int level_at(const ImageView& grid, int x, int y) {
  return static_cast<int>(grid.row(y)[x]);
}

inline Rect whole_of(const Layout& picture) {
  return {{0, picture.width}, {0, picture.height}};
}

inline Rect grown(const Rect& rect, int by) {
  return {{rect.x.begin - by, rect.x.end + by}, {rect.y.begin - by, rect.y.end + by}};
}

inline Rect common_part(const Rect& a, const Rect& b) {
  return {overlap(a.x, b.x), overlap(a.y, b.y)};
}

/// The upper middle one; 0 if there are none.
double median_of(std::vector<double> values);

/// Of a part of an 8-bit gray picture.
Histogram count_levels(const ImageView& grid, const Rect& part);

/// The level that `share` of the samples within `levels` lie below; the first if there are none.
int quantile(const Histogram& counts, double share, Span levels = {0, 256});

}  // namespace pixwind::ops
