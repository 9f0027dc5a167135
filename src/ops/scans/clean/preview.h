#pragma once

#include <cstdint>
#include <vector>

#include "plan/evaluator.h"

namespace pixwind::ops {

/// The bytes of a JPEG file that shows an opaque picture, made from held ones, at most `side`
/// pixels wide and high.
std::vector<std::uint8_t> preview_of(const plan::NodePtr& picture, int side,
                                     plan::Evaluator& evaluator);

}  // namespace pixwind::ops
