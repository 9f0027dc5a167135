#include <gmock/gmock.h>

#include "support/pictures.h"

namespace pixwind::testing {
namespace {

// 8-bit pictures get histograms and tables of 256 entries, and 16-bit ones of 65536.
TEST(Histograms, SteerAlikeAtEitherDepth) {
  for (const int channels : {1, 3, 4}) {
    const Image bytes = Pipeline("-level -20%,130%").run(noise({41, 23, channels}));
    const Image words = Pipeline("-depth 16").run(bytes);
    ASSERT_EQ(words.layout().type, SampleType::U16);
    for (const char* options : {"-equalize", "-channel RGB -equalize", "-normalize",
                                "-channel RGB -contrast-stretch 9x20", "-contrast-stretch 100%"}) {
      const Pipeline pipeline = Pipeline(options) + Pipeline("-depth 16");
      EXPECT_EQ(samples_of(pipeline.run(bytes)), samples_of(pipeline.run(words)))
          << options << " on " << channels;
    }
  }
}

TEST(Histograms, TypeBilevelGivesAByteForEachPixel) {
  const Image ramp = draw({4, 1, 1}, [](int x, int, int) { return 10 + 20 * x; });
  const Image result = Pipeline("-type Bilevel").run(ramp);
  EXPECT_EQ(result.layout().type, SampleType::U8);
  EXPECT_THAT(samples_of(result), ::testing::ElementsAre(0, 0, 255, 255));
}

}  // namespace
}  // namespace pixwind::testing
