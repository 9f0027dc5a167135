#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "base/text.h"
#include "core/buffer.h"
#include "core/parallel.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

TEST(ParallelFor, RunsEachIndexOnceAndSharesNoSlot) {
  std::vector<int> runs(1000);
  std::array<std::atomic<int>, 4> in_slot{};
  parallel_for(1000, 4, [&](int index, int slot) {
    EXPECT_EQ(++in_slot.at(slot), 1);
    ++runs[index];
    --in_slot[slot];
  });
  EXPECT_THAT(runs, ::testing::Each(1));
}

TEST(ParallelFor, RethrowsAndStillWorksAfterwards) {
  const auto failing = [](int index, int) {
    if (index == 7) throw Error(ErrorCode::Io, "seven");
  };
  EXPECT_EQ(error_of(ErrorCode::Io, [&] { parallel_for(100, 3, failing); }), "seven");
  std::atomic<int> sum = 0;
  parallel_for(5, 3, [&](int index, int) { sum += index; });
  EXPECT_EQ(sum, 10);
}

TEST(ParallelFor, Nests) {
  std::atomic<int> count = 0;
  parallel_for(6, 3, [&](int, int) { parallel_for(50, 3, [&](int, int) { ++count; }); });
  EXPECT_EQ(count, 300);
}

#ifndef __SANITIZE_THREAD__  // which allows no threads after a fork
TEST(ParallelFor, WorksInAForkedChild) {
  parallel_for(8, 4, [](int, int) {});
  const pid_t child = fork();
  if (child == 0) {
    std::atomic<int> count = 0;
    parallel_for(8, 4, [&](int, int) { ++count; });
    _exit(count);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WEXITSTATUS(status), 8);
}
#endif

TEST(Buffer, IsAlignedAndLargeEnough) {
  for (const std::size_t bytes : {1UL, 1000UL, 200'000UL, 5'000'000UL}) {
    const Buffer buffer(bytes);
    EXPECT_GE(buffer.capacity(), bytes);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(buffer.data()) % Buffer::kAlignment, 0U);
  }
}

TEST(Text, NumbersAreFiniteAndDecimal) {
  EXPECT_EQ(to_number(" +1.5e2 "), 150);
  EXPECT_EQ(to_number("-.5"), -0.5);
  for (const char* bad : {"", "nan", "inf", "1e999", "0x10", "1,5", "+-1", "2 3"}) {
    EXPECT_EQ(to_number(bad), std::nullopt) << bad;
  }
}

TEST(Text, SuggestsOnlyCloseWords) {
  constexpr std::array<std::string_view, 3> kWords{"-blur", "-resize", "-sharpen"};
  EXPECT_EQ(nearest_word("-rezise", kWords), "-resize");
  EXPECT_EQ(nearest_word("-BLRU", kWords), "-blur");
  EXPECT_EQ(nearest_word("-draw", kWords), std::nullopt);
}

TEST(Text, QuotesStayOnOneLine) {
  EXPECT_EQ(quoted_text("a\nb"), "'a\\x0ab'");
  EXPECT_LT(quoted_text(std::string(5000, 'x')).size(), 300U);
}

}  // namespace
}  // namespace pixwind::testing
