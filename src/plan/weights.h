#pragma once

#include <algorithm>
#include <span>

#include "plan/primitives.h"

/// Cheaper weights for a sum, and what they cost in error. An error is a share of the samples'
/// span.
namespace pixwind::plan {

/// Adds up changes to the weights of a sum.
class Changes {
 public:
  void add(double change) { (change > 0 ? gained_ : lost_) += change; }

  /// The most that they can move it.
  double error() const { return std::max(gained_, -lost_); }

 private:
  double gained_ = 0;
  double lost_ = 0;
};

/// Whether no weight is negative, and they add up to 1.
bool is_mean(std::span<const float> weights);

/// Moves the weight of the outermost taps of a mean to their neighbours, a pair at a time, while
/// more than `fewest` are left and the error stays within `allowed`. Returns the error.
double trim(Filter& mean, double allowed, int fewest);

/// Rounds weights as a sum in fixed point needs them. Returns the error of such a sum on bytes,
/// which is infinite if they do not suit it.
double make_fixed(std::span<float> weights);

}  // namespace pixwind::plan
