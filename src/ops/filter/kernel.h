#pragma once

#include <string_view>
#include <vector>

#include "core/limits.h"
#include "ops/arguments/arguments.h"

namespace pixwind::ops {

/// A grid of weights, as users write them. A NaN cell is skipped.
struct Kernel {
  int width = 1;
  int height = 1;
  int origin_x = 0;
  int origin_y = 0;
  std::vector<double> cells{1};  ///< Row by row.

  /// ImageMagick takes a Square for symmetric, also when an even side puts its origin off centre.
  bool assumed_symmetric = false;

  /// Cells of 0 with the origin in the middle. Throws ErrorCode::Limit before making a huge one.
  static Kernel blank(double width, double height, const Limits& limits);

  static void check_size(double width, double height, const Limits& limits);

  /// The square whose cells are the products of `taps` across and down.
  static Kernel product(const std::vector<double>& taps, const Limits& limits);

  static Kernel row(const std::vector<double>& weights);

  double& at(int x, int y) { return cells[y * width + x]; }
  double at(int x, int y) const { return cells[y * width + x]; }

  /// Takes the origin from the +X+Y of a size, as far as that is given.
  void set_origin(const Numbers& size);

  /// The sums of the positive and of the negative cells.
  double positive_sum() const;
  double negative_sum() const;
  double sum() const { return positive_sum() + negative_sum(); }

  void scale(double positive_factor, double negative_factor);

  /// Scales the positive cells to sum to 1 and the negative ones to −1.
  void balance();

  /// Clockwise, by the nearest multiple of 45°. Odd multiples need a 3×3 kernel.
  Kernel turned(double degrees) const;

  /// The kernel to correlate with, to get ImageMagick's Convolve or its Correlate.
  Kernel oriented(bool convolving) const {
    return turned(convolving || assumed_symmetric ? 180 : 0);
  }

  bool same_as(const Kernel& other) const;
};

/// Kernel strings joined by `;`, or `@file` with such a text. Throws ErrorCode::Usage.
std::vector<Kernel> parse_kernels(std::string_view text, const Limits& limits);

/// `name` with the text after its colon: "Gaussian" and "0x2".
Kernel named_kernel(std::string_view name, std::string_view arguments, const Limits& limits);

std::vector<std::string_view> kernel_names();

}  // namespace pixwind::ops
