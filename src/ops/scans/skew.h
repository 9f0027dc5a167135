#pragma once

#include <optional>

#include "pixwind/view.h"

namespace pixwind::ops {

/// The slope at which a page's ink lines up best.
struct Slope {
  double degrees = 0;  ///< By which it rises to the right, up to about 15.
  double clarity = 0;  ///< Its score, over that of a usual angle.
};

/// The clarity from which the lines are beyond doubt, as those of a paragraph of print are.
constexpr double kDoubtlessLines = 8;

/// Of a page of packed bits, along its rows only.
Slope slope_of_rows(const ImageView& bits);

/// The angle in degrees, up to about 15, by which the lines of a page of packed bits rise to the
/// right. Lines that run down the page count too. Under 0.05 is given as 0. There is none if the
/// ink forms no lines.
std::optional<double> find_skew(const ImageView& bits);

}  // namespace pixwind::ops
