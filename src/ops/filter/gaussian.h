#pragma once

#include <string_view>
#include <vector>

#include "ops/arguments/arguments.h"
#include "ops/job/typed_call.h"

namespace pixwind::ops {

/// The `RADIUSxSIGMA` of the blurs. A radius of 0 leaves the width to sigma.
struct Gaussian {
  double radius = 0;
  double sigma = 1;

  /// From the first two places. Throws ErrorCode::Usage for an absurd one.
  static Gaussian from(const Numbers& numbers, double default_sigma = 1);

  /// exp(−x² / 2σ²); for a sigma of 0, one at 0 and nothing elsewhere.
  double at(double x) const;

  /// Where ImageMagick cuts a kernel of one or two `dimensions`: the taps are −j to j.
  int half_width(int dimensions) const;

  /// The same for `-sharpen` and `-motion-blur`, which round a radius up.
  int half_width_rounded_up(int dimensions) const;

  /// at() for −half to half, scaled to sum to 1.
  std::vector<double> samples(int half) const;

  /// The taps of `-blur`: each is the mean of three samples a third of a pixel apart.
  std::vector<double> blur_taps() const;
};

/// The typed calls of an option that takes one.
Calls gaussian_calls();

std::vector<double> normalised(std::vector<double> weights);

}  // namespace pixwind::ops
