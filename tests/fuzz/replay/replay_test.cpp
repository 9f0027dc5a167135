#include <gtest/gtest.h>

#include <random>

#include "fuzz/targets/targets.h"

namespace pixwind::fuzz {
namespace {

/// A few changes of the kinds that damage does: a byte, an edge value, a cut, a repeated piece.
Bytes mutated(Bytes input, std::mt19937& random) {
  for (unsigned changes = 1 + random() % 3; changes > 0 && !input.empty(); --changes) {
    const std::size_t at = random() % input.size();
    const std::size_t other = random() % input.size();
    constexpr std::uint8_t kEdges[] = {0, 1, 2, 0x7f, 0x80, 0xff, '-', '9'};
    const unsigned kind = random() % 16;
    if (kind == 0) {
      input.resize(at);
    } else if (kind == 1) {
      const Bytes piece(input.begin() + std::min(at, other), input.begin() + std::max(at, other));
      input.insert(input.begin() + at, piece.begin(), piece.end());
    } else {
      input[at] = kind < 9 ? kEdges[other % std::size(kEdges)] : random();
    }
  }
  return input;
}

class Replay : public testing::TestWithParam<const Target*> {};

TEST_P(Replay, AcceptsItsSeedsAndSurvivesTheirMutations) {
  const Target& target = *GetParam();
  const std::vector<Bytes> seeds = target.seeds();
  for (std::size_t i = 0; i < seeds.size(); ++i) EXPECT_TRUE(target.run(seeds[i])) << "seed " << i;

  const int runs = 50 * static_cast<int>(seeds.size());
  std::mt19937 random(1);
  int refused = 0;
  for (int run = 0; run < runs; ++run) {
    const Bytes input = mutated(seeds[run % seeds.size()], random);
    ASSERT_NO_THROW(refused += target.run(input) ? 0 : 1) << "run " << run;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, runs);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Replay, testing::ValuesIn(kTargets),
                         [](const auto& test) { return std::string(test.param->name); });

}  // namespace
}  // namespace pixwind::fuzz
