// Random point programs, on pictures large enough for the CPU to compile them.

#include <random>

#include "backends/harness.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

using plan::Value;

// Operands come from anywhere before, so that values live long, are used twice, or are constants.
plan::Pixel random_program(std::mt19937 dice, plan::Pixel values) {
  const auto table = std::make_shared<const std::vector<float>>(std::vector{9.0F, 70.5F, 201.0F});
  const Value sample = values[0];
  const auto any = [&] {
    return dice() % 8 == 0 ? Value(dice() % 300) : values[dice() % values.size()];
  };
  for (int count = 1 + dice() % 60; count > 0; --count) {
    const Value a = any();
    const Value b = any();
    const Value c = any();
    const Value d = any();
    const std::array choices{a + b,
                             a - b,
                             fma(a, 0.4, c),
                             fma(a, b, c) / 200,
                             min(a, b),
                             max(a, b),
                             sqrt(abs(a)),
                             if_less(a, b, c, d),
                             floor(a),
                             a,
                             exponent(a) + d,
                             power2(a * 0.02),
                             a * random(count, sample),
                             lookup(table, a * 0.01)};
    values.push_back(choices[dice() % choices.size()]);
  }
  plan::Pixel results(1 + dice() % 4);
  for (Value& result : results) result = any();
  for (const Value& value : values) results[0] = fma(value, 0.02, results[0]);
  return results;
}

TEST(RandomPrograms, AreIdenticalEverywhere) {
  for (unsigned seed = 0; seed < 9; ++seed) {
    const Case test{"program " + std::to_string(seed), [=](ops::Job& job) {
                      plan::NodePtr& node = job.picture(0).node;
                      node = point(node, [=](const plan::Pixel& pixel) {
                        return random_program(std::mt19937(seed), pixel);
                      });
                    }};
    const Layout layout{seed % 2 == 0 ? 401 : 100, 401, static_cast<int>(1 + seed % 4),
                        static_cast<SampleType>(seed % 3)};
    expect_identical_everywhere(test, noise(layout, seed), static_cast<SampleType>(seed / 3),
                                Ways::ThreeBands);
  }
}

}  // namespace
}  // namespace pixwind::testing
