#pragma once

#include "ops/job/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// The box, on the picture, that is left once the edges that match its corners within `fuzz` levels
/// are taken off. It has a side of 0 or less if nothing is left. Leaves the picture held.
Box content_box(Picture& picture, double fuzz, plan::Evaluator& evaluator);

}  // namespace pixwind::ops
