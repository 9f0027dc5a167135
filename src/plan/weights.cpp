#include "plan/weights.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "plan/samples.h"

namespace pixwind::plan {

bool is_mean(std::span<const float> weights) {
  return std::ranges::min(weights) >= 0 &&
         std::fabs(std::accumulate(weights.begin(), weights.end(), 0.0) - 1) < 1e-5;
}

double trim(Filter& mean, double allowed, int fewest) {
  std::span<const float> kept = mean.weights;
  double left = 0;
  double right = 0;
  while (std::ssize(kept) - 2 >= fewest && left + right + kept.front() + kept.back() <= allowed) {
    left += kept.front();
    right += kept.back();
    kept = kept.subspan(1, kept.size() - 2);
    mean.offset += mean.dilation;
  }
  mean.weights = std::vector(kept.begin(), kept.end());
  mean.weights.front() += static_cast<float>(left);
  mean.weights.back() += static_cast<float>(right);
  return left + right;
}

double make_fixed(std::span<float> weights) {
  constexpr double kOne = FixedPoint::kWeightOne;
  double magnitude = 0;
  double owed =
      0;  // what rounding took from the weights so far goes to the next, to keep their sum
  Changes changes;
  for (float& weight : weights) {
    const double exact = weight * kOne;
    const double odd = std::clamp(2 * std::floor((exact + owed) / 2) + 1, 1 - kOne, kOne - 1);
    const double rounded = odd * exact > 0 ? odd : 0;
    owed += exact - rounded;
    changes.add((rounded - exact) / kOne);
    magnitude += std::fabs(rounded);
    weight = static_cast<float>(rounded / kOne);
  }
  const double roundings = 0.5 * weights.size() / FixedPoint::kLevelOne;
  if (magnitude / kOne * 256 + roundings >= 512) return std::numeric_limits<double>::infinity();
  return changes.error() + roundings / kWhite;
}

}  // namespace pixwind::plan
