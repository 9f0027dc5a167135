#pragma once

#include <vector>

namespace pixwind::ops {

/// A linear system with more equations than unknowns, perhaps, which is solved for the least sum of
/// squared errors.
class LeastSquares {
 public:
  /// Asks that the sum of each term times its unknown be `value`. All equations have as many terms.
  void add(std::vector<double> terms, double value);

  /// Throws ErrorCode::Usage if the equations leave an unknown open.
  std::vector<double> solve() const;

 private:
  std::vector<std::vector<double>> rows_;  // the terms, and then the value
};

}  // namespace pixwind::ops
