#include "backends/opencl/self_test.h"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>

#include "backends/opencl/compiler.h"
#include "backends/opencl/queue.h"
#include "base/fail.h"
#include "core/cache.h"
#include "plan/random.h"
#include "plan/samples.h"

namespace pixwind::opencl {
namespace {

constexpr std::uint32_t kTrials = 16384;
constexpr std::uint32_t kTestTileRows = 7;

// In the order of self_test.cl. The first five give floats.
constexpr std::array kChecks{"fma",      "a multiply and an add",     "division",     "sqrt",
                             "rounding", "local memory and barriers", "local atomics"};
constexpr std::size_t kFloatChecks = 5;

using Operands = std::array<float, 3>;
using Outcome = std::array<std::uint32_t, kChecks.size()>;

/// A program may have set its thread to flush denormals, and the device must not be held to that.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&before_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;
  ~DefaultArithmetic() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

// Levels such as pictures have, then floats of any bits, then every triple of the extremes.
std::vector<Operands> trial_operands() {
  using Limits = std::numeric_limits<float>;
  constexpr std::array kExtremes{0.0F,
                                 -0.0F,
                                 Limits::denorm_min(),
                                 -3 * Limits::denorm_min(),
                                 Limits::min() - Limits::denorm_min(),
                                 Limits::min(),
                                 0.5F,
                                 1 - Limits::epsilon() / 2,
                                 -1.0F,
                                 2.0F,
                                 Limits::max(),
                                 Limits::infinity(),
                                 Limits::quiet_NaN()};
  std::vector<Operands> all(kTrials);
  int drawn = 0;
  const auto unit = [&] { return plan::random_unit(plan::RowKeys(1, 0), drawn++); };
  const auto half_word = [&] { return static_cast<std::uint32_t>(unit() * 65536); };
  for (std::size_t trial = 0; trial < kTrials; ++trial) {
    for (float& operand : all[trial]) {
      const std::uint32_t high = half_word() << 16;
      operand =
          trial < kTrials / 4 ? 0.001F + 300 * unit() : std::bit_cast<float>(high | half_word());
    }
  }
  auto last = all.rbegin();
  for (const float a : kExtremes) {
    for (const float b : kExtremes) {
      for (const float c : kExtremes) *last++ = {a, b, c};
    }
  }
  return all;
}

Outcome outcome_on_host(const Operands& operands, std::uint32_t trial, std::uint32_t items) {
  const auto [a, b, c] = operands;
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  std::byte rounded{};
  plan::store_sample(&rounded, SampleType::U8, 0, a - 20);
  const std::uint32_t first = trial - trial % items;
  const std::uint32_t opposite = first + items - 1 - trial % items;
  return {bits(std::fma(a, b, -c)),
          bits(a * b - c),
          bits(a / b),
          bits(std::sqrt(c)),
          bits(static_cast<float>(rounded)),
          kTestTileRows * (10 * opposite + 2 * (kTestTileRows - 1)),
          items * first + items * (items - 1) / 2};
}

// Empty if the device's results are all right. Processors differ in which NaN they give.
std::string first_fault(const std::vector<Operands>& operands, std::span<const std::uint32_t> got,
                        int items) {
  const auto is_nan = [](std::uint32_t bits) { return std::isnan(std::bit_cast<float>(bits)); };
  const auto is_denormal = [](float value) { return std::fpclassify(value) == FP_SUBNORMAL; };
  for (std::uint32_t trial = 0; trial < kTrials; ++trial) {
    const Outcome want = outcome_on_host(operands[trial], trial, items);
    for (std::size_t k = 0; k < want.size(); ++k) {
      const std::uint32_t result = got[trial * want.size() + k];
      if (result == want[k]) continue;
      if (k >= kFloatChecks) return kChecks[k];
      if (is_nan(result) && is_nan(want[k])) continue;
      const bool has_denormal = std::ranges::any_of(operands[trial], is_denormal) ||
                                is_denormal(std::bit_cast<float>(want[k]));
      return fmt::format("{}{}", kChecks[k], has_denormal ? " with denormals" : "");
    }
  }
  return got.back() == kTrials ? "" : "global atomics";
}

}  // namespace

void run_self_test(Device& device) {
  const std::string key = program_key(device.facts(), "self_test", "");
  if (cache::find("trusted", key)) return;

  int items = 0;
  cl_kernel kernel = device.with_fitting_groups([&](int most_items) {
    items = most_items;
    return device.kernel("self_test",
                         fmt::format("#define ITEMS {}\n#define CHECKS {}\n#define TILE_ROWS {}\n",
                                     items, kChecks.size(), kTestTileRows),
                         items);
  });
  const DefaultArithmetic arithmetic;
  const std::vector<Operands> operands = trial_operands();
  std::vector<std::uint32_t> got(kChecks.size() * kTrials + 1);
  const std::shared_ptr<Memory> in = device.copy_of(operands);
  const std::shared_ptr<Memory> out = device.copy_of(got);
  const std::shared_ptr<Queue> queue = device.borrow_queue();
  queue->launch(kernel, Arguments::of(out, in), {static_cast<int>(kTrials) / items, 1}, {items, 1});
  queue->read(*out, got.data(), got.size() * sizeof got[0]);

  if (const std::string fault = first_fault(operands, got, items); !fault.empty()) {
    fail(ErrorCode::Device, "{} fails the self-test of {}, so its pixels would differ",
         device.facts().name, fault);
  }
  cache::store("trusted", key, "");
}

}  // namespace pixwind::opencl
