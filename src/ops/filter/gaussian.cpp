#include "ops/filter/gaussian.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pixwind::ops {

Gaussian Gaussian::from(const Numbers& numbers, double default_sigma) {
  constexpr double kLargest = 10'000;
  const double radius = in_range(numbers.get(0, 0), 0, kLargest, "the radius");
  // With a radius, a huge sigma costs nothing, and is how scripts ask for a box.
  return {radius, in_range(numbers.get(1, default_sigma), 0, radius > 0 ? 1e9 : kLargest, "sigma")};
}

double Gaussian::at(double x) const {
  if (sigma <= 1e-12) return x == 0 ? 1 : 0;
  return std::exp(-x * x / (2 * sigma * sigma));
}

int Gaussian::half_width(int dimensions) const {
  if (radius >= 1) return static_cast<int>(radius);
  if (radius > 0) return 1;
  double sum = 1 + 2 * at(1);
  for (int t = 2;; ++t) {
    sum += 2 * at(t);
    if (at(t) / (dimensions == 1 ? sum : sum * sum) < 1.0 / 65535) return t - 1;
  }
}

int Gaussian::half_width_rounded_up(int dimensions) const {
  return radius > 0 ? static_cast<int>(std::ceil(radius)) : half_width(dimensions);
}

std::vector<double> Gaussian::samples(int half) const {
  std::vector<double> weights;
  for (int x = -half; x <= half; ++x) weights.push_back(at(x));
  return normalised(std::move(weights));
}

std::vector<double> Gaussian::blur_taps() const {
  const int half = half_width(1);
  std::vector<double> weights;
  for (int x = -half; x <= half; ++x) weights.push_back(at(x - 1.0 / 3) + at(x) + at(x + 1.0 / 3));
  return normalised(std::move(weights));
}

Calls gaussian_calls() {
  return Calls{{"{radius}x{sigma}",
                {real("sigma", "The strength, in pixels"),
                 real("radius", "How far the taps reach; 0 lets sigma decide", 0)}}};
}

std::vector<double> normalised(std::vector<double> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

}  // namespace pixwind::ops
