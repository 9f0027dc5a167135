#include "ops/fx/functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/fail.h"
#include "plan/functions.h"

namespace pixwind::ops::fx {
namespace {

using plan::Value;
using std::numbers::pi;

constexpr double kTurnsPerRadian = 1 / (2 * pi);

std::uint64_t bits_of(double a) {
  return a > 0 && a < 0x1p63 ? static_cast<std::uint64_t>(std::floor(a + 0.5)) : a > 0 ? ~0ULL : 0;
}

double jinc_of(double a) {
  return a == 0 ? 1 : 2 * ::j1(pi * a) / (pi * a);
}

double common_divisor(double a, double b) {
  constexpr double kSmallest = 0.001;  // ImageMagick's: a smaller remainder counts as none
  while (std::fabs(b) >= kSmallest && std::isfinite(a + b)) a = std::exchange(b, std::fmod(a, b));
  return a;
}

Value is_less(Value a, Value b) {
  return if_less(a, b, 1, 0);
}

Value rounded(Value a) {
  return floor(a + 0.5);
}

Value whole(Value a) {
  return max(rounded(a), 0);
}

Value with_sign_of(Value a, Value size) {
  return if_less(a, 0, 0 - size, size);
}

Value remainder_of(Value a, Value divisor) {
  return with_sign_of(a, abs(a) - floor(abs(a) / divisor) * divisor);
}

// Of the 24 bits that a float holds.
Value common_bits(Value a, Value b) {
  a = whole(a);
  b = whole(b);
  Value sum = 0;
  for (int bit = 0; bit < 24; ++bit) {
    const Value a_half = floor(a * 0.5);
    const Value b_half = floor(b * 0.5);
    const Value a_bit = fma(a_half, -2, a);
    const Value b_bit = fma(b_half, -2, b);
    if (!a_bit.is(0) && !b_bit.is(0)) sum = fma(a_bit * b_bit, 1 << bit, sum);
    a = a_half;
    b = b_half;
  }
  return sum;
}

Value raised(Value a, Value b) {
  constexpr float kMostFactors =
      8;  // up to here, multiplying is quicker, and exact for small integers
  const std::optional<float> power = b.constant();
  if (power == 0.5F) return sqrt(a);
  if (power && *power == std::floor(*power) && std::fabs(*power) <= kMostFactors) {
    Value product = 1;
    for (int i = 0; i < static_cast<int>(std::fabs(*power)); ++i) product = product * a;
    return *power < 0 ? 1 / product : product;
  }
  const Value of_zero = if_less(0, b, 0, if_less(b, 0, 0x1p100, 1));
  const Value size = if_less(0, abs(a), plan::exp2(plan::log2(abs(a)) * b), of_zero);
  // A negative number has only whole powers. Where C gives NaN, which is written as black, this is
  // 0.
  const Value sign = if_less(floor(b), b, 0, 1 - 2 * remainder_of(abs(b), 2));
  return if_less(a, 0, size * sign, size);
}

// Abramowitz and Stegun's formula 7.1.26, which is within 1.5 · 10⁻⁷.
Value error_function(Value a) {
  constexpr std::array kSeries{1.061405429,  -1.453152027, 1.421413741,
                               -0.284496736, 0.254829592,  0.0};
  const Value t = 1 / fma(abs(a), 0.3275911, 1);
  return with_sign_of(a, 1 - plan::polynomial(kSeries, t) * plan::exp(0 - a * a));
}

// Each row has a name, its number of arguments, and its formulas for numbers and for pixels.
// clang-format off
#define PIXWIND_FORMULA(Type, formula) \
  [](Type a, [[maybe_unused]] Type b) { return static_cast<Type>(formula); }
#define PIXWIND_KNOWN_ONLY(name, count, of_numbers) \
  {name, count, PIXWIND_FORMULA(double, of_numbers), nullptr}
#define PIXWIND_FUNCTION(name, count, of_numbers, of_pixels) \
  {name, count, PIXWIND_FORMULA(double, of_numbers), PIXWIND_FORMULA(Value, of_pixels)}
// clang-format on

constexpr Function kFunctions[] = {
    PIXWIND_FUNCTION("+", 2, a + b, a + b),
    PIXWIND_FUNCTION("-", 2, a - b, a - b),
    PIXWIND_FUNCTION("*", 2, a* b, a* b),
    PIXWIND_FUNCTION("/", 2, a / b, a / b),
    PIXWIND_FUNCTION("%", 2, std::fmod(a, std::fabs(std::floor(b + 0.5))),
                     remainder_of(a, abs(rounded(b)))),
    PIXWIND_FUNCTION("^", 2, std::pow(a, b), raised(a, b)),
    PIXWIND_FUNCTION("<", 2, a < b, is_less(a, b)),
    PIXWIND_FUNCTION(">", 2, a > b, is_less(b, a)),
    PIXWIND_FUNCTION("<=", 2, a <= b, if_less(b, a, 0, 1)),
    PIXWIND_FUNCTION(">=", 2, a >= b, if_less(a, b, 0, 1)),
    PIXWIND_FUNCTION("==", 2, std::fabs(a - b) < kEpsilon, is_less(abs(a - b), kEpsilon)),
    PIXWIND_FUNCTION("!=", 2, std::fabs(a - b) >= kEpsilon, if_less(abs(a - b), kEpsilon, 0, 1)),
    PIXWIND_FUNCTION("&&", 2, a > 0 && b > 0, is_less(0, min(a, b))),
    PIXWIND_FUNCTION("||", 2, a > 0 || b > 0, is_less(0, max(a, b))),
    PIXWIND_FUNCTION("!", 1, a == 0, if_less(0, abs(a), 0, 1)),
    PIXWIND_FUNCTION("&", 2, bits_of(a) & bits_of(b), common_bits(a, b)),
    PIXWIND_FUNCTION("|", 2, bits_of(a) | bits_of(b), whole(a) + whole(b) - common_bits(a, b)),
    PIXWIND_KNOWN_ONLY("~", 1, ~bits_of(a)),
    PIXWIND_FUNCTION("<<", 2, bits_of(b) < 64 ? bits_of(a) << bits_of(b) : 0,
                     whole(a) * power2(whole(b))),
    PIXWIND_FUNCTION(">>", 2, bits_of(b) < 64 ? bits_of(a) >> bits_of(b) : 0,
                     floor(whole(a) * power2(0 - whole(b)))),
    PIXWIND_FUNCTION("abs", 1, std::fabs(a), abs(a)),
    PIXWIND_FUNCTION("acos", 1, std::acos(a), pi / 2 - plan::asin(a)),
    PIXWIND_FUNCTION("acosh", 1, std::acosh(a), plan::log(a + sqrt(fma(a, a, -1)))),
    PIXWIND_KNOWN_ONLY("airy", 1, jinc_of(a) * jinc_of(a)),
    PIXWIND_FUNCTION("alt", 1, std::fmod(std::trunc(a), 2) == 0 ? 1 : -1,
                     1 - 2 * remainder_of(floor(abs(a)), 2)),
    PIXWIND_FUNCTION("asin", 1, std::asin(a), plan::asin(a)),
    PIXWIND_FUNCTION("asinh", 1, std::asinh(a),
                     with_sign_of(a, plan::log(abs(a) + plan::hypot(a, 1)))),
    PIXWIND_FUNCTION("atan", 1, std::atan(a), plan::atan(a)),
    PIXWIND_FUNCTION("atan2", 2, std::atan2(a, b), plan::atan2(a, b)),
    PIXWIND_FUNCTION("atanh", 1, std::atanh(a), plan::log((1 + a) / (1 - a)) * 0.5),
    PIXWIND_FUNCTION("ceil", 1, std::ceil(a), 0 - floor(0 - a)),
    PIXWIND_FUNCTION("clamp", 1, std::clamp(a, 0.0, 1.0), clamp(a, 0, 1)),
    PIXWIND_FUNCTION("cos", 1, std::cos(a), plan::cos_turns(a* kTurnsPerRadian)),
    PIXWIND_FUNCTION("cosh", 1, std::cosh(a), (plan::exp(a) + plan::exp(0 - a)) * 0.5),
    PIXWIND_FUNCTION("drc", 2, a / (b * (a - 1) + 1), a / (b * (a - 1) + 1)),
    PIXWIND_FUNCTION("erf", 1, std::erf(a), error_function(a)),
    PIXWIND_FUNCTION("exp", 1, std::exp(a), plan::exp(a)),
    PIXWIND_FUNCTION("floor", 1, std::floor(a), floor(a)),
    PIXWIND_FUNCTION("gauss", 1, std::exp(-a* a / 2) / std::sqrt(2 * pi),
                     plan::exp(a* a * -0.5) / std::sqrt(2 * pi)),
    PIXWIND_KNOWN_ONLY("gcd", 2, common_divisor(a, b)),
    PIXWIND_FUNCTION("hypot", 2, std::hypot(a, b), plan::hypot(a, b)),
    PIXWIND_FUNCTION("int", 1, std::floor(a), floor(a)),
    PIXWIND_FUNCTION("isnan", 1, std::isnan(a), if_less(-1, abs(a), 0, 1)),
    PIXWIND_KNOWN_ONLY("j0", 1, ::j0(a)),
    PIXWIND_KNOWN_ONLY("j1", 1, ::j1(a)),
    PIXWIND_KNOWN_ONLY("jinc", 1, jinc_of(a)),
    PIXWIND_FUNCTION("ln", 1, std::log(a), plan::log(a)),
    PIXWIND_FUNCTION("log", 1, std::log10(a), plan::log2(a) * std::log10(2.0)),
    PIXWIND_FUNCTION("logtwo", 1, std::log2(a), plan::log2(a)),
    PIXWIND_FUNCTION("max", 2, a > b ? a : b, max(a, b)),
    PIXWIND_FUNCTION("min", 2, a < b ? a : b, min(a, b)),
    PIXWIND_FUNCTION("mod", 2, b == 0 ? 0 : a - std::floor(a / b) * b,
                     if_less(0, abs(b), a - floor(a / b) * b, 0)),
    PIXWIND_FUNCTION("not", 1, a < kEpsilon, is_less(a, kEpsilon)),
    PIXWIND_FUNCTION("pow", 2, std::pow(a, b), raised(a, b)),
    PIXWIND_FUNCTION("round", 1, std::floor(a + 0.5), rounded(a)),
    PIXWIND_FUNCTION("sign", 1, a < 0 ? -1 : 1, with_sign_of(a, 1)),
    PIXWIND_FUNCTION("sin", 1, std::sin(a), plan::sin_turns(a* kTurnsPerRadian)),
    PIXWIND_FUNCTION("sinc", 1, a == 0 ? 1 : std::sin(pi * a) / (pi * a),
                     if_less(0, abs(a), plan::sin_turns(a * 0.5) / (a * pi), 1)),
    PIXWIND_FUNCTION("sinh", 1, std::sinh(a), (plan::exp(a) - plan::exp(0 - a)) * 0.5),
    PIXWIND_FUNCTION("sqrt", 1, std::sqrt(a), sqrt(a)),
    PIXWIND_FUNCTION("squish", 1, 1 / (1 + std::exp(-a)), 1 / (1 + plan::exp(0 - a))),
    PIXWIND_FUNCTION("tan", 1, std::tan(a),
                     plan::sin_turns(a* kTurnsPerRadian) / plan::cos_turns(a * kTurnsPerRadian)),
    PIXWIND_FUNCTION("tanh", 1, std::tanh(a), plan::tanh(a)),
    PIXWIND_FUNCTION("trunc", 1, std::trunc(a), with_sign_of(a, floor(abs(a)))),
};

#undef PIXWIND_FUNCTION
#undef PIXWIND_KNOWN_ONLY
#undef PIXWIND_FORMULA

}  // namespace

Term Function::operator()(const Term& a, const Term& b) const {
  if (a.known && b.known) return of_numbers(*a.known, *b.known);
  // One known side may decide a condition, and so end a loop whose other test depends on the pixel.
  if (const std::optional<double> side = a.known ? a.known : b.known) {
    if (name == "&&" && !(*side > 0)) return 0.0;
    if (name == "||" && *side > 0) return 1.0;
  }
  if (of_pixels == nullptr) {
    fail_usage("pixwind has {} only for numbers that are the same for all pixels", name);
  }
  return of_pixels(a.value, b.value);
}

const Function* find_function(std::string_view name) {
  const Function* found = std::ranges::find(kFunctions, name, &Function::name);
  return found != std::end(kFunctions) ? found : nullptr;
}

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> names;
  for (const Function& function : kFunctions) {
    if (function.name[0] >= 'a' && function.name[0] <= 'z') names.push_back(function.name);
  }
  return names;
}

}  // namespace pixwind::ops::fx
