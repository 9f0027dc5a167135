// What the planner may do to blurs and resizes, and what that may cost.

#include <gmock/gmock.h>

#include "ops/filter/gaussian.h"
#include "plan/lower_rate.h"
#include "plan/weights.h"
#include "support/pictures.h"
#include "support/planned.h"

namespace pixwind::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(Approximation, AShortBlurOfBytesIsInFixedPoint) {
  EXPECT_THAT(planned("-blur 0x2", 3, SampleType::U8),
              ElementsAre("input", "smooth, 13x13 taps in fixed point"));
  EXPECT_THAT(planned("-unsharp 0x1+1+0", 3, SampleType::U8), Contains(StartsWith("smooth")));
  EXPECT_THAT(planned("-resize 25%", 3, SampleType::U8), Contains(HasSubstr("fixed point")));
  EXPECT_THAT(planned("-blur 0x2", 3, SampleType::U8, SampleType::U16),
              ElementsAre("input", "filter y, 13 taps", "filter x, 13 taps"));
  EXPECT_THAT(planned("-blur 0x2", 3, SampleType::U16),
              ElementsAre("input", "filter y, 17 taps", "filter x, 17 taps"));
}

TEST(Approximation, ALongBlurIsAtALowerRateInEveryIntegerFormat) {
  for (const int channels : {1, 2, 3, 4}) {
    for (const SampleType type : {SampleType::U8, SampleType::U16}) {
      EXPECT_THAT(planned("-blur 0x30", channels, type, type),
                  Contains(StartsWith("resample")).Times(4));
    }
  }
  EXPECT_THAT(planned("-resize 90% -blur 0x20 -negate", 3, SampleType::U8),
              Contains(StartsWith("resample")).Times(6));
}

TEST(Approximation, NothingChangesWhereAnErrorCouldGrow) {
  for (const std::string after : {"-threshold 50%", "-gamma 2.2", "-evaluate multiply 5000",
                                  "+dither -posterize 4", "-despeckle"}) {
    EXPECT_THAT(planned("-blur 0x2 " + after, 3, SampleType::U8), Contains("filter y, 17 taps"))
        << after;
  }
  EXPECT_THAT(planned("-unsharp 0x1", 3, SampleType::U8), Not(Contains(StartsWith("smooth"))));
  // Without its alpha, the colour of a clear pixel shows.
  EXPECT_THAT(planned("-blur 0x30 -alpha off", 4, SampleType::U8),
              Not(Contains(StartsWith("resample"))));
  EXPECT_THAT(planned("-blur 0x30", 3, SampleType::F32), Not(Contains(StartsWith("resample"))));
  EXPECT_THAT(planned("-blur 0x30", 3, SampleType::U8, SampleType::F32),
              Not(Contains(StartsWith("resample"))));
}

// Edges, stripes of every width, a frame of the taps that a short blur drops, and noise.
Image hard_picture(int channels, SampleType type) {
  const Image grain = noise({260, 200, channels, type});
  const double white = type == SampleType::U8 ? 255 : 65535;
  return draw(grain.layout(), [&](int x, int y, int c) {
    if (y > 150) return raw_sample(grain.view(), x * channels + c, y);
    if (y > 100) return x * x / (300 + 90 * c) % 2 * white;
    if (x > 130) return (x - 180 + 9 * c) * (y - 47) > 0 ? white : 0;
    return std::max(std::abs(x - 60), std::abs(y - 50)) > 6 + c ? white : 0;
  });
}

// The largest difference from the result in floats, in levels. Colours count by their alpha.
double largest_error(const std::string& options, const Image& input) {
  const int channels = input.layout().channels;
  const double unit = input.layout().type == SampleType::U8 ? 255 : 65535;
  const std::vector<double> got = samples_of(Pipeline(options).run(input));
  const std::vector<double> want = samples_of(Pipeline(options + " -depth 32").run(input));
  double largest = 0;
  for (std::size_t i = 0; i < got.size(); ++i) {
    const std::size_t last = i / channels * channels + channels - 1;
    const double shown = channels % 2 == 0 && i != last ? std::clamp(want[last], 0.0, 1.0) : 1;
    const double exact = std::round(std::clamp(want[i], 0.0, 1.0) * unit);
    largest = std::max(largest, std::fabs(got[i] - exact) * shown * 255 / unit);
  }
  return largest;
}

TEST(Approximation, StaysWithinItsBudgetOnHardPictures) {
  for (const std::string options :
       {"-blur 0x0.7", "-blur 0x2", "-blur 0x3.5", "-blur 0x4", "-blur 0x9", "-blur 20x9",
        "-virtual-pixel Mirror -blur 0x25", "-virtual-pixel Black -blur 0x12", "-gaussian-blur 0x6",
        "-unsharp 0x1+1.5+0", "-unsharp 0x12+2+0", "-resize 25%", "-resize 61% -sharpen 0x1",
        "-blur 0x1.5 -blur 0x7 -level 20%,70%", "-morphology Convolve Blur:0x15,90"}) {
    for (const int channels : {1, 3, 4}) {
      EXPECT_LE(largest_error(options, hard_picture(channels, SampleType::U8)), 1)
          << options << ", " << channels << " channels";
    }
    EXPECT_LE(largest_error(options, hard_picture(1, SampleType::U16)), 0.13) << options;
  }
}

TEST(Approximation, FlatAreasKeepTheirValue) {
  for (const char* options : {"-blur 0x1", "-blur 0x2", "-blur 0x3.6", "-blur 0x5",
                              "-unsharp 0x1+2+0", "-resize 25%", "-resize 19%"}) {
    const Pipeline pipeline(options);
    for (int level = 0; level < 256; ++level) {
      const Image flat = draw({48, 48, 1}, [&](int, int, int) { return level; });
      ASSERT_THAT(samples_of(pipeline.run(flat)), ::testing::Each(level)) << options;
    }
  }
}

// Multiplies the three steps out, for every output, and so covers every picture.
TEST(Approximation, ALowerRateKeepsItsErrorAtEveryPosition) {
  constexpr int kLength = 700;
  for (const double sigma : {5.0, 13.0, 60.0}) {
    for (const double allowed : {0.0017, 0.0004}) {
      for (const plan::Edge edge : {plan::Edge::Clamp, plan::Edge::Mirror}) {
        const std::vector<double> taps = ops::Gaussian{0, sigma}.blur_taps();
        const plan::Filter exact{
            plan::Axis::X, {taps.begin(), taps.end()}, -static_cast<int>(taps.size() / 2), 1, edge};
        const auto low = plan::at_lower_rate(exact, kLength, kLength, allowed);
        ASSERT_TRUE(low) << sigma << " " << allowed;
        for (int p = 0; p < kLength; ++p) {
          std::vector<double> differences(kLength);
          for (int i = 0; i < std::ssize(taps); ++i) {
            differences[plan::edge_index(p + exact.offset + i, kLength, edge)] -= taps[i];
          }
          for (int u = 0; u < low->enlarge.taps(p); ++u) {
            for (int m = 0; m < std::ssize(low->filter.weights); ++m) {
              const int knot = low->enlarge.first[p] + u + m;
              const double weight = 1.0 * low->enlarge.weights_of(p)[u] * low->filter.weights[m];
              for (int d = 0; d < low->shrink.taps(knot); ++d) {
                differences[low->shrink.first[knot] + d] +=
                    weight * low->shrink.weights_of(knot)[d];
              }
            }
          }
          plan::Changes changes;
          for (const double difference : differences) changes.add(difference);
          ASSERT_LE(changes.error(), allowed * 1.01) << sigma << " at " << p;
        }
      }
    }
  }
}

}  // namespace
}  // namespace pixwind::testing
