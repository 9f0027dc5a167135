#pragma once

#include "plan/evaluator.h"

namespace pixwind::ops {

/// The pixels of a picture that is made from held ones, in host memory, as stored_as() gives them.
Band fetch(plan::Evaluator& evaluator, const plan::NodePtr& picture, SampleType type);

}  // namespace pixwind::ops
