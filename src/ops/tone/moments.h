#pragma once

#include <vector>

#include "ops/job/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// The distribution of a channel's samples, from 0 for black to 1 for white. The median, the
/// entropy and the depth come from a histogram, in which samples are clipped to that range.
struct Moments {
  double minimum = 0;
  double maximum = 0;
  double mean = 0;
  double median = 0;
  double standard_deviation = 0;
  double skewness = 0;
  double kurtosis = 0;  ///< Less the normal distribution's 3.
  double entropy = 0;   ///< As a share of the most that its distinct values allow.
  int depth = 1;        ///< The fewest bits that hold its values.
};

/// For each channel of a picture that is made from held ones.
std::vector<Moments> moments_of(const plan::NodePtr& picture, plan::Evaluator& evaluator);

/// ImageMagick's figures for several channels together: the extremes of all, and the means of the
/// rest.
Moments overall(std::span<const Moments> channels);

}  // namespace pixwind::ops
