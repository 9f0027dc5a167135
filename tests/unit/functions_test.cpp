#include "plan/functions.h"

#include <cmath>
#include <numbers>

#include "support/pictures.h"

namespace pixwind::testing {
namespace {

using plan::Value;

// Arithmetic on constants is done at once, by the rules of every back end.
double computed(const Value& constant) {
  return plan::PointBuilder().finish({constant}).code.at(0).constant;
}

// The error is absolute up to a size of `scale`, and relative beyond it.
void expect_close(Value (*ours)(Value), double (*exact)(double), double from, double to,
                  double scale) {
  for (int i = 0; i <= 20'000; ++i) {
    const auto x = static_cast<float>(from + (to - from) * i / 20'000);
    ASSERT_NEAR(computed(ours(x)), exact(x), 5e-7 * std::max(scale, std::fabs(exact(x)))) << x;
  }
}

TEST(Functions, AreWithinAFewPartsInTenMillion) {
  expect_close(plan::log2, std::log2, 1e-6, 3, 1e-3);
  expect_close(plan::log2, std::log2, 1, 1e30, 1);
  expect_close(plan::exp2, std::exp2, -100, 100, 0);
  expect_close(
      plan::sin_turns, [](double t) { return std::sin(2 * std::numbers::pi * t); }, -3, 3, 1);
  expect_close(plan::atan, std::atan, -30, 30, 1e-3);
  expect_close(plan::asin, std::asin, -1, 1, 1e-3);
  expect_close(plan::tanh, std::tanh, -50, 50, 1);
}

TEST(Functions, TheNormalQuantileHoldsIntoTheTails) {
  for (double z = -4; z <= 4; z += 0.01) {
    const double share = std::erfc(-z / std::numbers::sqrt2) / 2;
    EXPECT_NEAR(computed(plan::normal_quantile(share)), z, 0.0016 * std::fabs(z) + 1e-6);
  }
}

TEST(Functions, AreExactAtBlackAndWhite) {
  for (const double power : {0.01, 2.2, 1e12}) {
    EXPECT_EQ(computed(pow(Value(0), power)), 0);
    EXPECT_EQ(computed(pow(Value(1), power)), 1);
  }
}

}  // namespace
}  // namespace pixwind::testing
