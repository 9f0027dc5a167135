#include "ops/distort/least_squares.h"

#include <cmath>

#include "base/fail.h"

namespace pixwind::ops {

void LeastSquares::add(std::vector<double> terms, double value) {
  terms.push_back(value);
  rows_.push_back(std::move(terms));
}

// By Givens rotations. The normal equations would square a condition that pixel coordinates and
// their products already make poor.
std::vector<double> LeastSquares::solve() const {
  const std::size_t unknowns = rows_[0].size() - 1;
  std::vector upper(unknowns, std::vector<double>(unknowns + 1));
  std::vector<double> lengths(unknowns);  // of the columns
  for (std::vector<double> row : rows_) {
    for (std::size_t i = 0; i < unknowns; ++i) lengths[i] = std::hypot(lengths[i], row[i]);
    for (std::size_t i = 0; i < unknowns; ++i) {
      if (row[i] == 0) continue;
      const double length = std::hypot(upper[i][i], row[i]);
      const double cos = upper[i][i] / length;
      const double sin = row[i] / length;
      for (std::size_t k = i; k <= unknowns; ++k) {
        const double kept = upper[i][k];
        upper[i][k] = cos * kept + sin * row[k];
        row[k] = cos * row[k] - sin * kept;
      }
    }
  }
  constexpr double kNoise = 1e-13;  // of a column's length: what rounding leaves of a dependent one
  std::vector<double> solution(unknowns);
  for (std::size_t i = unknowns; i-- > 0;) {
    if (!(upper[i][i] > kNoise * lengths[i])) {
      fail_usage("the points do not determine the result: too many lie on one line");
    }
    double rest = upper[i][unknowns];
    for (std::size_t k = i + 1; k < unknowns; ++k) rest -= upper[i][k] * solution[k];
    solution[i] = rest / upper[i][i];
  }
  return solution;
}

}  // namespace pixwind::ops
