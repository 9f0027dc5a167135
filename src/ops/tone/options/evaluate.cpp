#include <cmath>

#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Value;

struct Evaluation {
  std::string_view name;
  Value (*formula)(Value level, double given);  // in levels
};

constexpr double kWhiteLevel = plan::kWhite;

double as_level(double quantum) {
  return quantum / plan::kU16PerLevel;
}

Value evaluate_log(Value v, double g) {
  return log(fma(to_unit(max(v, 0)), g, 1)) *
         (kWhiteLevel * safe_inverse(std::log(std::max(g + 1, 1e-12))));
}

Value evaluate_exp(Value v, double g) {
  return exp(to_unit(v) * g) * kWhiteLevel;
}

template <int kQuarterTurns>
Value evaluate_wave(Value v, double g) {
  return fma(sin_turns(fma(to_unit(v), g, 0.25 * kQuarterTurns)), kWhiteLevel / 2, kWhiteLevel / 2);
}

constexpr Evaluation kEvaluations[] = {
    {"Add", [](Value v, double g) { return v + as_level(g); }},
    {"Subtract", [](Value v, double g) { return v - as_level(g); }},
    {"Multiply", [](Value v, double g) { return v * g; }},
    {"Divide", [](Value v, double g) { return g == 0 ? v : v / g; }},
    {"Set", [](Value, double g) { return Value(as_level(g)); }},
    {"Pow", [](Value v, double g) { return signed_power(to_unit(v), g) * kWhiteLevel; }},
    {"Min", [](Value v, double g) { return min(v, as_level(g)); }},
    {"Max", [](Value v, double g) { return max(v, as_level(g)); }},
    {"Abs", [](Value v, double g) { return abs(v + as_level(g)); }},
    {"Mean", [](Value v, double g) { return (v + as_level(g)) * 0.5; }},
    {"Log", evaluate_log},
    {"Exp", evaluate_exp},
    {"Exponential", evaluate_exp},
    {"Sin", evaluate_wave<0>},
    {"Sine", evaluate_wave<0>},
    {"Cos", evaluate_wave<1>},
    {"Cosine", evaluate_wave<1>},
    {"Threshold", [](Value v, double g) { return if_less(as_level(g), v, kWhiteLevel, 0); }},
    {"ThresholdBlack", [](Value v, double g) { return if_less(as_level(g), v, v, 0); }},
    {"ThresholdWhite", [](Value v, double g) { return if_less(as_level(g), v, kWhiteLevel, v); }},
};

Action parse_evaluate(Words words) {
  const auto formula = parse_choice(words[0], kEvaluations, "operator").formula;
  const Numbers number = parse_numbers(words[1], "a number, or a percentage", 1);
  const double given = number.as_quantum(in_range(number.get(0, 0), -1e12, 1e12, "the value"));
  return each_picture([=](Picture& picture, const Settings&) {
    picture.set_computed(
        map_selected(picture, [&](Value level, int) { return formula(level, given); }));
  });
}

Action parse_gamma(const std::string& text, bool inverse) {
  const double gamma =
      in_range(parse_numbers(text, "a number, such as 2.2").get(0, 1), -1e6, 1e6, "gamma");
  const double power = inverse ? safe_inverse(gamma) : gamma;
  return apply_curve([power](Value x) { return signed_power(x, power); }, Palette::Lost);
}

Calls gamma_calls() {
  return Calls{{"{gamma}", {real("gamma", "1 changes nothing")}}};
}

}  // namespace

void declare_evaluate(Options& options) {
  options.push_back({
      .name = "-evaluate",
      .arguments = "OPERATOR VALUE",
      .summary = "Do arithmetic on each sample",
      .details = fmt::format("OPERATOR is one of {}.\n\nA VALUE that is a sample is out of 65535, "
                             "or a percentage. Results are not clipped.",
                             join(names_of(kEvaluations), ", ")),
      .differences = "Pow 0 gives white, where ImageMagick gives black.",
      .choices = names_of(kEvaluations),
      .calls =
          [] {
            return Calls{{"{operation} {value}",
                          {choice("operation", "What to do"),
                           real("value", "A factor, or a sample out of 65535")}}};
          },
      .parse = parse_evaluate,
  });
  options.push_back({
      .name = "-gamma",
      .arguments = "GAMMA",
      .summary = "Raise each sample to the power 1/GAMMA",
      .calls = gamma_calls,
      .parse = [](Words words) { return parse_gamma(words[0], true); },
  });
  options.push_back({
      .name = "+gamma",
      .arguments = "GAMMA",
      .summary = "Raise each sample to the power GAMMA",
      .call_name = "inverse_gamma",
      .calls = gamma_calls,
      .parse = [](Words words) { return parse_gamma(words[0], false); },
  });
}

}  // namespace pixwind::ops
