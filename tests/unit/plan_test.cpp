#include <gmock/gmock.h>

#include "plan/samples.h"
#include "support/pictures.h"
#include "support/planned.h"

namespace pixwind::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

TEST(Planner, FoldsThePointStepsBetweenTwoFilters) {
  EXPECT_THAT(planned("-blur 1x1 -blur 1x1", 4, SampleType::U8),
              ElementsAre("input", StartsWith("point"), "filter y, 3 taps", "filter x, 3 taps",
                          StartsWith("point"), "filter y, 3 taps", "filter x, 3 taps",
                          StartsWith("point")));
}

TEST(Planner, MakesOneTableOfAChainOnBytes) {
  const std::string chain = "-gamma 1.8 -level 5%,90% -sigmoidal-contrast 3 -negate";
  EXPECT_THAT(planned(chain, 3, SampleType::U8),
              ElementsAre("input", "point, 6 instructions with 3 table look-ups"));

  // A small picture gets no table, and the same floats.
  const Image large = draw({256, 256, 3}, [](int x, int, int c) { return (x + 80 * c) % 256; });
  const Pipeline pipeline(chain + " -modulate 90,120 -depth 32");
  EXPECT_TRUE(same_bytes(pipeline.run(large).view().rows(0, 1),
                         pipeline.run(large.view().rows(0, 1)).view()));
}

TEST(Planner, HoldsAPictureWholeOnlyForRandomAccess) {
  EXPECT_THAT(planned("-resize 50% -virtual-pixel Mirror -blur 0x1", 3, SampleType::U8),
              ::testing::Not(::testing::Contains("|")));
  EXPECT_THAT(planned("-resize 50% -virtual-pixel Tile -blur 0x1", 3, SampleType::U8),
              ::testing::Contains("|"));
}

TEST(Planner, SplitsOnlyKernelsThatAreProducts) {
  EXPECT_THAT(planned("-convolve 1,2,1,2,4,2,1,2,1", 1, SampleType::U8),
              ElementsAre("input", "filter y, 3 taps", "filter x, 3 taps"));
  EXPECT_THAT(planned("-convolve 1,2,1,2,4,2,1,2,0", 1, SampleType::U8),
              ElementsAre("input", "convolve, 8 taps"));
}

TEST(Regions, AreExactlyTheHullOfWhatIsRead) {
  for (const plan::Edge edge : {plan::Edge::Clamp, plan::Edge::Mirror, plan::Edge::Reflect}) {
    for (int size = 1; size <= 6; ++size) {
      for (int offset = -15; offset <= 15; ++offset) {
        for (int taps = 1; taps <= 14; ++taps) {
          Span want;
          for (int i = 0; i < taps; ++i) {
            const int read = plan::edge_index(offset + i, size, edge);
            want = hull(want, {read, read + 1});
          }
          const plan::Filter filter{plan::Axis::X, std::vector<float>(taps), offset, 1, edge};
          ASSERT_EQ(plan::input_region(filter, {{0, 1}, {0, 1}}, {size, 1, 1}).x, want);
        }
      }
    }
  }
}

TEST(Samples, EverySixteenBitValueSurvivesFloats) {
  for (int value = 0; value <= 65535; ++value) {
    auto sample = static_cast<std::uint16_t>(value);
    auto* bytes = reinterpret_cast<std::byte*>(&sample);
    const float levels = plan::load_sample(bytes, SampleType::U16, 0);
    if (value % 257 == 0) {
      ASSERT_EQ(levels, value / 257);
    }
    plan::store_sample(bytes, SampleType::U16, 0, levels);
    ASSERT_EQ(sample, value);
  }
}

TEST(Samples, TiesRoundUp) {
  const Image pair = draw({2, 1, 1}, [](int x, int, int) { return 2 + x; });
  EXPECT_THAT(samples_of(Pipeline("-scale 1x1").run(pair)), ElementsAre(3));
}

}  // namespace
}  // namespace pixwind::testing
