#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "support/pictures.h"

namespace pixwind::testing {
namespace {

struct Moments {
  double mean;
  double deviation;
};

Image flat(int level, int channels = 1) {
  return draw({512, 512, channels}, [&](int, int, int) { return level; });
}

Moments moments_of(const std::vector<double>& v) {
  const auto count = static_cast<double>(v.size());
  const double mean = std::accumulate(v.begin(), v.end(), 0.0) / count;
  return {mean,
          std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0) / count - mean * mean)};
}

// Measured on ImageMagick 7, on flat grays of 32, 128 and 224.
TEST(Noise, HasImageMagicksStatistics) {
  const struct {
    const char* kind;
    double attenuation;
    Moments moments[3];
  } rows[] = {
      {"Uniform", 1, {{32.0, 1.22}, {128.0, 1.22}, {224.0, 1.22}}},
      {"Uniform", 0.5, {{32.0, 0.71}, {128.0, 0.70}, {224.0, 0.71}}},
      {"Gaussian", 1, {{32.4, 18.95}, {128.0, 19.94}, {223.5, 18.86}}},
      {"Gaussian", 0.5, {{32.0, 9.94}, {128.0, 9.98}, {224.0, 9.94}}},
      {"Multiplicative", 1, {{32.0, 8.01}, {128.0, 32.02}, {213.8, 42.44}}},
      {"Multiplicative", 0.5, {{32.0, 4.01}, {128.0, 16.01}, {222.1, 24.80}}},
      {"Impulse", 1, {{41.7, 49.74}, {128.0, 40.29}, {214.3, 49.68}}},
      {"Impulse", 0.5, {{36.8, 35.42}, {127.9, 28.47}, {219.2, 35.41}}},
      {"Laplacian", 1, {{32.2, 13.48}, {128.0, 14.06}, {223.8, 13.42}}},
      {"Laplacian", 0.5, {{32.0, 7.02}, {128.0, 7.04}, {224.0, 7.02}}},
      {"Poisson", 1, {{31.9, 25.63}, {127.6, 50.02}, {209.2, 47.13}}},
      {"Poisson", 0.5, {{32.1, 36.14}, {125.7, 66.91}, {198.7, 61.39}}},
      {"Random", 1, {{127.4, 73.66}, {127.2, 73.52}, {127.4, 73.61}}},
      {"Random", 0.5, {{63.7, 36.83}, {63.6, 36.76}, {63.7, 36.80}}},
  };
  for (const auto& row : rows) {
    const Pipeline add(fmt::format("-seed 3 -attenuate {} +noise {}", row.attenuation, row.kind));
    for (int i = 0; i < 3; ++i) {
      SCOPED_TRACE(fmt::format("{} {} on {}", row.kind, row.attenuation, 32 + 96 * i));
      const std::vector<double> samples = samples_of(add.run(flat(32 + 96 * i)));
      const Moments got = moments_of(samples);
      EXPECT_NEAR(got.mean, row.moments[i].mean, 0.6);
      EXPECT_NEAR(got.deviation, row.moments[i].deviation, 0.02 * row.moments[i].deviation);
      if (std::string_view(row.kind) != "Impulse") continue;
      for (const double extreme : {0.0, 255.0}) {
        EXPECT_NEAR(100.0 * std::count(samples.begin(), samples.end(), extreme) / (512 * 512),
                    5 * row.attenuation, 0.2);
      }
    }
  }
}

// On both sides of the mean at which the method changes.
TEST(Noise, PoissonCountsFollowTheDistribution) {
  for (const double mean : {0.3, 5.9, 6.1, 40.0}) {
    const Image input =
        draw({512, 512, 1, SampleType::F32}, [&](int, int, int) { return mean / 12.5; });
    std::vector<double> shares(200);
    for (const double x : samples_of(Pipeline("-seed 5 +noise Poisson").run(input))) {
      shares.at(std::lround(x * 12.5)) += 1.0 / (512 * 512);
    }
    double gap = 0;
    double chance = std::exp(-mean);
    for (int k = 0; k < 200; chance *= mean / ++k) {
      gap += shares[k] - chance;
      ASSERT_LT(std::fabs(gap), 0.004) << "mean " << mean << ", count " << k;
    }
  }
}

TEST(Noise, IsIndependentBetweenNeighboursChannelsAndLayers) {
  const std::vector<double> v = samples_of(Pipeline("-seed 9 +noise Random").run(flat(0, 3)));
  const Moments m = moments_of(v);
  for (const std::size_t shift : {1, 2, 3, 6, 3 * 511, 3 * 512, 3 * 513}) {
    double sum = 0;
    for (std::size_t i = shift; i < v.size(); ++i) sum += (v[i] - m.mean) * (v[i - shift] - m.mean);
    EXPECT_LT(std::fabs(sum / static_cast<double>(v.size())) / (m.deviation * m.deviation), 0.005)
        << shift;
  }
  const Image twice = Pipeline("-seed 9 +noise Gaussian +noise Gaussian").run(flat(128));
  EXPECT_NEAR(moments_of(samples_of(twice)).deviation, 19.92 * std::sqrt(2), 0.3);
}

TEST(Noise, RepeatsOnlyWithTheSameSeed) {
  const auto noisy = [](const std::string& seed) {
    return samples_of(Pipeline(seed + " +noise Random").run(flat(0)));
  };
  EXPECT_TRUE(noisy("-seed 1") == noisy("-seed 1"));
  EXPECT_FALSE(noisy("-seed 1") == noisy("-seed 2"));
  EXPECT_FALSE(noisy("") == noisy(""));
}

}  // namespace
}  // namespace pixwind::testing
