#pragma once

#include "plan/formula.h"
#include "plan/samples.h"

/// Sums of pixels with alpha weigh each colour by its alpha, so that clear pixels lend no colour.
namespace pixwind::plan {

/// Each colour times alpha, in levels. The division by 255 is left out, since it cancels in the
/// end.
Pixel weighed_by_alpha(const Pixel& pixel);

/// What stands for a sum of alphas that is nearer to 0.
constexpr float kLeastAlpha = static_cast<float>(1e-12 * kWhite);

/// The pixel for such sums, raised by `bias` levels.
Pixel unweighed(const Pixel& sums, double bias = 0);

/// Whether a program on one picture is just one of those two, with no bias.
bool only_weighs(const Point& point);
bool only_unweighs(const Point& point);

}  // namespace pixwind::plan
