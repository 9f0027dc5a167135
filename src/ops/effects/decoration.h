#pragma once

#include "ops/job/picture.h"

/// Frames, bevels and shadows.
namespace pixwind::ops {

/// Surrounds the picture with a frame of `-mattecolor`. `frame` has the thickness at the sides and
/// at the top, and then as offsets the widths of the outer and the inner bevel.
void add_frame(Picture& picture, const Box& frame, const Settings& settings);

/// Lightens the top and left edges and darkens the others, or if `sunken` the reverse.
void raise_edges(Picture& picture, Size bevel, bool sunken);

struct Shadow {
  double opacity = 0.8;  ///< From 0 to 1.
  double sigma = 1;
  std::int64_t x = 4;
  std::int64_t y = 4;
};

/// Replaces the picture by its shadow, in the colour of `-background`. The offset goes into its
/// page.
void cast_shadow(Picture& picture, const Shadow& shadow, const Settings& settings);

}  // namespace pixwind::ops
