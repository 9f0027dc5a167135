#pragma once

#include "ops/job/border.h"

/// The least, the greatest, the median and the sum of each pixel's neighbours.
namespace pixwind::ops {

using Offsets = std::vector<plan::Rank::Tap>;

enum class Extreme { Least, Greatest };

/// The offsets of a window that starts half its size, rounded down, before its pixel.
Rect centred_window(int width, int height);

/// The window with every offset negated.
Rect mirrored(const Rect& window);

Offsets offsets_in(const Rect& window);

struct Frame {
  int width = 0;  ///< Of the result; 0 for the picture's.
  int height = 0;
  bool white_outside = true;  ///< For packed bits. Other pictures have their nearest pixel there.
};

/// Over a rectangle of offsets, at a cost that grows with the logarithm of its sides.
plan::NodePtr extreme(const plan::NodePtr& picture, Extreme which, const Rect& window,
                      const Frame& frame = {});

/// Over any offsets, with ImageMagick's virtual pixels. The result keeps the picture's type where
/// that holds it.
plan::NodePtr extreme(const plan::NodePtr& picture, Extreme which, const Offsets& offsets,
                      const Border& border);

/// Of an even number of pixels, the upper one.
plan::NodePtr median(const plan::NodePtr& picture, const Rect& window, const Border& border);

/// Exact for whole levels in a window of up to 65,793 pixels.
plan::NodePtr window_sum(const plan::NodePtr& picture, const Rect& window, const Border& border);

}  // namespace pixwind::ops
