#pragma once

#include <memory>

#include "plan/evaluator.h"

namespace pixwind::exec {

/// The rows of `source`, after `step`.
std::unique_ptr<RowSource> through_step(std::unique_ptr<RowSource> source, plan::HostStep step,
                                        int threads);

/// Takes the step's input, and fills `result` with its output.
std::unique_ptr<RowSink> into_step(const MutableImageView& result, plan::HostStep step,
                                   int threads);

}  // namespace pixwind::exec
