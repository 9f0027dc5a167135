#include <cmath>
#include <numbers>

#include "ops/arguments/arguments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

constexpr std::array<std::string_view, 4> kFunctionNames{"Polynomial", "Sinusoid", "Arcsin",
                                                         "Arctan"};

Action parse_function(Words words) {
  using plan::Value;
  using std::numbers::pi;
  const std::string_view name = kFunctionNames[parse_keyword(words[0], kFunctionNames, "function")];
  const std::vector<double> given = parse_list(words[1]);
  const std::size_t most = name == "Polynomial" ? 64 : 4;
  if (given.empty() || given.size() > most) fail_usage("{} takes 1 to {} numbers", name, most);
  for (const double value : given) in_range(value, -1e9, 1e9, "a parameter");
  const auto parameter = [&](std::size_t i, double fallback) {
    return i < given.size() ? given[i] : fallback;
  };

  const double bias = parameter(3, 0.5);
  ToneCurve curve = [given](Value x) { return polynomial(given, x); };
  if (name == "Sinusoid") {
    curve = [=, frequency = given[0], phase = std::fmod(parameter(1, 0), 360) / 360,
             amplitude = parameter(2, 0.5)](Value x) {
      return fma(amplitude, sin_turns(fma(x, frequency, phase)), bias);
    };
  } else if (name != "Polynomial") {
    const bool sine = name == "Arcsin";
    const double slope = sine ? 2 * safe_inverse(given[0]) : pi * given[0];
    curve = [=, centre = parameter(1, 0.5), range = parameter(2, 1)](Value x) {
      const Value t = (x - centre) * slope;
      return fma(range / pi, sine ? asin(t) : atan(t), bias);
    };
  }
  return apply_curve(curve, Palette::Lost);
}

}  // namespace

void declare_function(Options& options) {
  options.push_back({
      .name = "-function",
      .arguments = "NAME PARAMETERS",
      .summary = "Apply a curve to each sample",
      .details = "With x from 0 to 1, and the defaults shown:\n"
                 "  Polynomial  c0,...,cn          highest power first\n"
                 "  Sinusoid    f,p=0,a=0.5,b=0.5  a sin(2 pi (f x + p/360)) + b\n"
                 "  Arcsin      w,c=0.5,r=1,b=0.5  r/pi asin(2 (x - c) / w) + b\n"
                 "  Arctan      s,c=0.5,r=1,b=0.5  r/pi atan(pi s (x - c)) + b",
      .choices = {kFunctionNames.begin(), kFunctionNames.end()},
      .calls =
          [] {
            return Calls{{"{name} {parameters}",
                          {choice("name", "The curve"),
                           {"parameters", ParameterType::Reals, "Its numbers, in order"}}}};
          },
      .parse = parse_function,
  });
}

}  // namespace pixwind::ops
