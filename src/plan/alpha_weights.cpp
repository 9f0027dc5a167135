#include "plan/alpha_weights.h"

#include <algorithm>

namespace pixwind::plan {
namespace {

// The builder gives equal formulas one number.
bool is_formula(const Point& point, Pixel (*formula)(const Pixel&)) {
  constexpr std::size_t kMostInstructions = 16;  // which spares longer programs the trial
  if (point.code.size() > kMostInstructions) return false;
  PointBuilder builder;
  const std::vector<Pixel> inputs{builder.pixel(0, static_cast<int>(point.results.size()))};
  return std::ranges::equal(builder.call(point, inputs), formula(inputs[0]), &Value::same_as);
}

}  // namespace

Pixel weighed_by_alpha(const Pixel& pixel) {
  Pixel result = pixel;
  for (std::size_t c = 0; c + 1 < pixel.size(); ++c) result[c] = pixel[c] * pixel.back();
  return result;
}

Pixel unweighed(const Pixel& sums, double bias) {
  const Value inverse = 1 / if_less(abs(sums.back()), kLeastAlpha, kLeastAlpha, sums.back());
  Pixel result;
  for (std::size_t c = 0; c + 1 < sums.size(); ++c)
    result.push_back((sums[c] + bias * kWhite) * inverse);
  result.push_back(sums.back() + bias);
  return result;
}

bool only_weighs(const Point& point) {
  return is_formula(point, weighed_by_alpha);
}

bool only_unweighs(const Point& point) {
  return is_formula(point, [](const Pixel& sums) { return unweighed(sums); });
}

}  // namespace pixwind::plan
