#pragma once

#include "pixwind/page.h"

namespace pixwind::ops {

/// Where a gray page's ink ends and its paper begins.
struct Tones {
  explicit Tones(const Histogram& counts);

  int threshold = 0;  ///< The lightest level of ink; −1 if there is none.
  int paper = 0;      ///< The median of what is lighter.
  double ink = 0;     ///< The mean of the rest, or 0 if there is hardly any.

  /// Whether most of the page is at or below the threshold.
  bool is_dark = false;
};

}  // namespace pixwind::ops
