// Where ImageMagick is plainly faulty, and pixwind gives the sane result that docs/ lists.

#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "support/pictures.h"

namespace pixwind::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

std::vector<double> result_of(const char* options, const Image& input) {
  return samples_of(Pipeline(options).run(input));
}

TEST(Differences, TheseFormsAgree) {
  const std::pair<const char*, const char*> pairs[] = {
      {"-rotational-blur -10", "-rotational-blur 10"},
      {"-radial-blur 10", "-rotational-blur 10"},
      {"-wavelet-denoise 20%x0.3", "-wavelet-denoise 13107x0.3"},
      {"-sigmoidal-contrast 5%", "-sigmoidal-contrast 5x50%"},
      {"-evaluate pow 0", "-evaluate set 100%"},
      {"-grayscale Rec709Luminance", "-colorspace LinearGray"},
  };
  const Image input = noise({37, 29, 1});
  for (const auto& [one, other] : pairs)
    EXPECT_EQ(result_of(one, input), result_of(other, input)) << one;
}

TEST(Differences, PosterizeNeverDithers) {
  const Image ramp = draw({6, 1, 1}, [](int x, int, int) { return 51 * x; });
  EXPECT_THAT(result_of("-posterize 4", ramp), ElementsAre(0, 85, 85, 170, 170, 255));
}

TEST(Differences, WaveletDenoiseLeavesASingleColumnAndAFlatPictureAlone) {
  const Image column = noise({1, 9, 3});
  EXPECT_EQ(result_of("-wavelet-denoise 20%", column), samples_of(column));
  EXPECT_THAT(result_of("-wavelet-denoise 20%", draw({5, 19, 1}, [](int, int, int) { return 90; })),
              Each(90));
}

TEST(Differences, LocalContrastKeepsBlackAndTakesNarrowPictures) {
  const Image black = draw({3, 40, 3}, [](int, int, int) { return 0; });
  EXPECT_THAT(result_of("-local-contrast 200x50 -negate", black), Each(255));
}

TEST(Differences, NaNAndInfinityNeverComeOut) {
  const double odd[] = {std::numeric_limits<double>::quiet_NaN(), HUGE_VAL, -HUGE_VAL, 0.5};
  const Image input =
      draw({9, 7, 4, SampleType::F32}, [&](int x, int y, int c) { return odd[(x + y * c) % 4]; });
  for (const char* options :
       {"-equalize", "-auto-level", "-normalize", "-modulate 90,120,70", "-despeckle",
        "-rotational-blur 40", "-wavelet-denoise 5%", "+noise Poisson", "-gamma 0.01 -blur 0x1"}) {
    for (const double sample : result_of(options, input))
      ASSERT_TRUE(std::isfinite(sample)) << options;
  }
}

}  // namespace
}  // namespace pixwind::testing
