#pragma once

#include "ops/job/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// Does `-clean-page`, and adds what it found and did to the picture's findings. `bilevel` says
/// whether the result must or must not be bilevel; by default it is where that helps OCR.
void clean_page(Picture& picture, std::optional<bool> bilevel, const Settings& settings,
                plan::Evaluator& evaluator);

}  // namespace pixwind::ops
