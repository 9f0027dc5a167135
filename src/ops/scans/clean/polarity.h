#pragma once

#include "plan/evaluator.h"

namespace pixwind::ops {

/// Whether a held page of 8-bit gray or of bits has light letters on a dark ground. A page may also
/// be dark from a shadow, a picture or the table that it lies on.
bool has_light_letters(const plan::NodePtr& gray, int dpi, plan::Evaluator& evaluator);

}  // namespace pixwind::ops
