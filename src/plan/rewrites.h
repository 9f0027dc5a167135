#pragma once

#include "plan/segment.h"

/// The planner's passes. Each may leave steps behind that no longer lead to the result.
namespace pixwind::plan {

/// Folds a point step into the point step that alone reads it. Changes no pixel.
void fuse_points(Segment& segment);

/// Lets arithmetic write the type that its only reader would convert it to. Changes no pixel.
void absorb_conversions(Segment& segment);

/// Replaces a long calculation on one 8-bit sample by a table of its 256 results. Changes no pixel.
void tabulate_byte_chains(Segment& segment);

/// Replaces blurs and resizes by cheaper ones, as far as the result stays within 0.9 of a level,
/// whatever the picture: within an eighth of one for 16 bits, or with alpha. Floats are left exact.
void approximate(Segment& segment);

}  // namespace pixwind::plan
