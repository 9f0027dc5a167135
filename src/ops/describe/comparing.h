#pragma once

#include "ops/job/picture.h"
#include "pixwind/comparison.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// In the order of Metric.
constexpr std::array<std::string_view, 6> kMetricNames{"AE", "MAE", "MSE", "RMSE", "PSNR", "PAE"};

/// Measures how `other` differs from `picture`, which then becomes the picture of the differences,
/// with the measure as its property "distortion". The smaller one's edges are repeated.
Comparison compare(Picture& picture, const Picture& other, const Settings& settings,
                   plan::Evaluator& evaluator);

}  // namespace pixwind::ops
