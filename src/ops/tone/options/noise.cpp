#include <numbers>

#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/tone/tone.h"
#include "plan/random.h"

namespace pixwind::ops {
namespace {

using plan::Value;

/// The random numbers of one sample; each call gives a new, independent one.
class Draws {
 public:
  Draws(std::uint32_t key, Value sample) : key_(key), sample_(sample) {}

  Value uniform() { return random(plan::scramble(key_ + count_++), sample_); }
  Value exponential() { return log2(1 - uniform()) * -std::numbers::ln2; }

  Value normal() { return normal_quantile(uniform()); }

 private:
  std::uint32_t key_;
  Value sample_;
  std::uint32_t count_ = 0;
};

// With no branches: a small mean counts how many steps of the distribution a uniform number
// passes, and a large one corrects a normal number by the first terms of its expansion in 1/√mean.
Value poisson_count(Value mean, Draws& draws) {
  constexpr double kLargeMean = 6;
  constexpr int kSteps = 20;  // a mean of 6 goes past this once in a million
  const Value small = min(mean, kLargeMean);
  Value chance = exp(0 - small);
  Value left = draws.uniform();
  Value count = 0;
  for (int k = 1; k <= kSteps; ++k) {
    left = left - chance;
    count = if_less(left, 0, count, k);
    chance = chance * small * (1.0 / k);
  }
  const Value z = draws.normal();
  const Value root = sqrt(max(mean, kLargeMean));
  const Value skew = fma(z * z, 1.0 / 6, 1.0 / 3) - z * fma(z * z, 1.0 / 72, 1.0 / 36) / root;
  return if_less(mean, kLargeMean, count, max(floor(fma(z, root, mean + skew)), 0));
}

Value impulse_noise(Value x, double a, Draws& draws) {
  const Value u = draws.uniform();
  return if_less(u, a / 20, 0, if_less(u, 1 - a / 20, x, 1));
}

Value laplacian_noise(Value x, double a, Draws& draws) {
  const Value size = draws.exponential() * (5 * a / 128);
  return if_less(draws.uniform(), 0.5, x - size, x + size);
}

struct NoiseKind {
  std::string_view name;
  Value (*formula)(Value x, double a, Draws& draws);  // `a` is the attenuation
};

constexpr NoiseKind kNoiseKinds[] = {
    {"Uniform", [](Value x, double a, Draws& d) { return fma(d.uniform() - 0.5, a / 64, x); }},
    {"Gaussian", [](Value x, double a, Draws& d) { return fma(d.normal(), 5 * a / 64, x); }},
    {"Multiplicative", [](Value x, double a, Draws& d) { return x * fma(d.normal(), a / 4, 1); }},
    {"Impulse", impulse_noise},
    {"Laplacian", laplacian_noise},
    {"Poisson",
     [](Value x, double a, Draws& d) {
       return poisson_count(max(x, 0) * (12.5 * a), d) * safe_inverse(12.5 * a);
     }},
    {"Random", [](Value, double a, Draws& d) { return d.uniform() * a; }},
};

Action parse_noise(Words words) {
  const auto formula = parse_choice(words[0], kNoiseKinds, "kind of noise").formula;
  return each_picture([formula](Picture& picture, const Settings& settings) {
    const std::uint32_t layer = next_noise_layer(picture, settings);
    picture.set_computed(map_selected(picture, [&](Value level, int channel) {
      Draws draws(plan::scramble(layer + channel), level);
      return formula(to_unit(level), settings.attenuate, draws) * plan::kWhite;
    }));
  });
}

Action parse_seed(Words words) {
  const auto seed = static_cast<std::int64_t>(parse_number(words[0], -1e15, 1e15));
  const std::uint32_t folded = static_cast<std::uint32_t>(seed) ^ plan::scramble(seed >> 32);
  return assign(&Settings::seed, folded);
}

}  // namespace

void declare_noise(Options& options) {
  options.push_back({
      .name = "+noise",
      .arguments = "KIND",
      .summary = "Add random noise to each sample",
      .details =
          fmt::format("KIND is one of {}.\n\nAlpha gets noise too, unless -channel RGB is set.",
                      join(names_of(kNoiseKinds), ", ")),
      .differences =
          "The noise has ImageMagick's statistics, but not its random numbers.\n"
          "Noise added twice under one seed is independent, where ImageMagick adds the same again.",
      .choices = names_of(kNoiseKinds),
      .call_name = "add_noise",
      .parse = parse_noise,
  });
  options.push_back({
      .name = "-attenuate",
      .arguments = "FACTOR",
      .kind = Kind::Setting,
      .summary = "Scale the noise, 1 by default",
      .details = "For Poisson noise, a smaller FACTOR is noisier.",
      .calls =
          [] {
            return Calls{{"{factor}", {real("factor", "Of the noise's strength")}}};
          },
      .parse =
          [](Words words) { return assign(&Settings::attenuate, parse_number(words[0], 0, 1e6)); },
  });
  options.push_back(
      resetting("+attenuate", "Go back to noise of the default strength", &Settings::attenuate));
  options.push_back({
      .name = "-seed",
      .arguments = "N",
      .kind = Kind::Setting,
      .summary = "Make the noise repeatable",
      .details = "A seed gives the same picture on every device, though not ImageMagick's.",
      .calls =
          [] {
            return Calls{{"{seed}", {integer("seed", "Any number")}}};
          },
      .parse = parse_seed,
  });
  options.push_back(resetting("+seed", "Draw new noise each time", &Settings::seed));
}

}  // namespace pixwind::ops
