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

/// Drops the outermost taps of a blur that goes straight from integers to 8 bits, as far as the
/// result provably stays within one level.
void trim_final_blur(Segment& segment);

}  // namespace pixwind::plan
