#pragma once

#include "ops/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// The resolution by which the cleaning steps size themselves: the page's own, unless its size
/// shows that to be too low, as a camera's 72 dpi is.
int working_dpi(const Picture& picture, const Settings& settings);

/// Does `-clean-page`, and adds what it found and did to the picture's findings. `bilevel` says
/// whether the result must or must not be bilevel; by default it is where that helps OCR.
void clean_page(Picture& picture, std::optional<bool> bilevel, const Settings& settings,
                plan::Evaluator& evaluator);

}  // namespace pixwind::ops
