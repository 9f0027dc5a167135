#pragma once

#include "ops/job/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// How many pixels become black and white. The defaults are those of `-normalize`.
struct Clipping {
  double dark = 2;
  double light = 1;
  bool percent = true;
};

void stretch_contrast(Picture& picture, plan::Evaluator& evaluator, const Clipping& clipping);

}  // namespace pixwind::ops
