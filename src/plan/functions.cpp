#include "plan/functions.h"

#include <array>
#include <cmath>
#include <numbers>

// The polynomials interpolate their functions at the Chebyshev nodes of the stated ranges.
namespace pixwind::plan {

using std::numbers::pi;

Value polynomial(std::span<const double> coefficients, Value x) {
  Value sum = coefficients[0];
  for (const double coefficient : coefficients.subspan(1)) sum = fma(sum, x, coefficient);
  return sum;
}

Value log2(Value x) {
  // log₂ m = 2 atanh(s) / ln 2, over s, in s² up to 0.0295.
  constexpr std::array kSeries{0.431724079, 0.576714951, 0.961798841, 2.88539008};
  x = clamp(x, 0x1p-126, 0x1p126);
  const Value whole = exponent(x * std::numbers::sqrt2);
  const Value m = x * power2(0 - whole);  // from √½ to √2
  const Value s = (m - 1) / (m + 1);
  return fma(s, polynomial(kSeries, s * s), whole);
}

Value log(Value x) {
  return log2(x) * std::numbers::ln2;
}

Value exp2(Value x) {
  // 2^f for f from −½ to ½; exactly 1 at 0.
  constexpr std::array kSeries{
      0.000154531629, 0.00133908634, 0.00961808256, 0.0555035711, 0.240226508, 0.693147188, 1.0};
  x = clamp(x, -126, 127);
  const Value whole = floor(x + 0.5);
  return polynomial(kSeries, x - whole) * power2(whole);
}

Value exp(Value x) {
  return exp2(x * std::numbers::log2e);
}

Value pow(Value x, double power) {
  if (power == 0) return 1;
  if (power == 1) return max(x, 0);
  return if_less(0, x, exp2(log2(x) * power), power > 0 ? 0 : 0x1p100);
}

Value sin_turns(Value turns) {
  // sin(2πr) / r, in r² up to 1/16.
  constexpr std::array kSeries{39.7598271, -76.5811726, 81.6024764, -41.3416806, 6.28318528};
  const Value phase = turns - floor(turns + 0.5);
  const Value r = max(min(phase, 0.5 - phase), -0.5 - phase);
  return r * polynomial(kSeries, r * r);
}

Value cos_turns(Value turns) {
  return sin_turns(0.25 - abs(turns - floor(turns + 0.5)));
}

Value atan(Value x) {
  // atan(z) / z, in z² up to 1.
  constexpr std::array kSeries{0.00276628348, -0.015731249, 0.0421376235,
                               -0.0745685482, 0.106183706,  -0.141977978,
                               0.19991872,    -0.333330367, 0.999999982};
  const Value size = abs(x);
  const Value z = min(size, 1 / size);
  const Value small = z * polynomial(kSeries, z * z);
  const Value angle = if_less(1, size, pi / 2 - small, small);
  return if_less(x, 0, 0 - angle, angle);
}

Value atan2(Value y, Value x) {
  const Value acute = if_less(0, abs(y), atan(abs(y) / abs(x)), 0);
  const Value size = if_less(x, 0, pi - acute, acute);
  return if_less(y, 0, 0 - size, size);
}

Value hypot(Value x, Value y) {
  return sqrt(fma(x, x, y * y));
}

Value tanh(Value x) {
  // Near 0 the exponential's form would cancel to nothing.
  constexpr std::array kTaylor{-17.0 / 315, 2.0 / 15, -1.0 / 3, 1.0};
  return if_less(abs(x), 0.25, x * polynomial(kTaylor, x * x), 1 - 2 / (exp(min(x, 20) * 2) + 1));
}

Value asin(Value x) {
  x = clamp(x, -1, 1);
  return atan(x / sqrt((1 - x) * (1 + x)));
}

Value normal_quantile(Value uniform) {
  // The quantile over x, in √(4 − log₂(1 − x²)); a least-squares fit. x is symmetric about 0.
  constexpr std::array kSeries{0.0206205938, -0.333004972, 1.96002585, -3.61508342, 2.97812141};
  const Value x = fma(uniform, 2, 0x1p-24 - 1);
  return x * polynomial(kSeries, sqrt(4 - log2(fma(x * -1, x, 1))));
}

}  // namespace pixwind::plan
