#pragma once

#include <optional>

#include "pixwind/view.h"

namespace pixwind::ops {

/// The angle in degrees, up to about 15, by which the lines of a page of packed bits rise to the
/// right. Lines that run down the page count too. Under 0.05 is given as 0. There is none if the
/// ink forms no lines.
std::optional<double> find_skew(const ImageView& bits);

}  // namespace pixwind::ops
