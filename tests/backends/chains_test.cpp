// Random chains of operators, on random sizes, formats and masks. PIXWIND_TEST_CHAINS sets how
// many.

#include <fmt/core.h>

#include <random>

#include "backends/harness.h"
#include "platform/system.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

// {0} is a number from 0.1 to 3, and {1} one from 1 to 100.
constexpr const char* kLinks[] = {
    "-function Polynomial {0},-{0},1",
    "-function Sinusoid {0},{1}",
    "-function Arcsin {0}",
    "-function Arctan {1},0.4",
    "-contrast",
    "+contrast",
    "-modulate {1},{1},{1}",
    "-modulate 120,{1}",
    "-equalize",
    "-despeckle",
    "-wavelet-denoise {0}%",
    "-local-contrast {1}x{1}",
    "-rotational-blur {1}",
    "-motion-blur 0x{0}+{1}",
    "+noise Uniform",
    "-attenuate {0} +noise Gaussian",
    "+noise Multiplicative",
    "+noise Impulse",
    "+noise Laplacian",
    "+noise Poisson",
    "+noise Random",
    "-colorspace Gray",
    "-colorspace LinearGray",
    "-colorspace RGB",
    "-colorspace sRGB",
    "-grayscale Rec601Luma",
    "-negate",
    "+negate",
    "-level {0}%,{1}%,{0}",
    "+level {1}%",
    "-gamma {0}",
    "-normalize",
    "-contrast-stretch {0}%",
    "-auto-level",
    "-brightness-contrast {0}x{1}",
    "-sigmoidal-contrast {1}",
    "+sigmoidal-contrast {0}",
    "-evaluate multiply {0}",
    "-evaluate pow -{0}",
    "-clamp",
    "-posterize 1{1}",
    "-blur 0x{0}",
    "-unsharp 0x1",
    "-resize 1{1}x{1}!",
    "-rotate {1}.5",
    "-morphology TopHat Rectangle:{1}x3",
    "-morphology Dilate Disk:{0}",
    "-median 2x3",
    "-threshold {1}%",
    "-auto-threshold OTSU",
    "-otsu -brick Close {1}x{1}",
    "-sauvola 7x{0} -remove-specks {1}",
    "-even-light",
    "-clean-page",
    "-rotate 90 -crop 50%x50%+1+2 +repage",
    "-transverse -shave 1{0}%x5%",
    "-transpose -resize 2{1}x30^ -gravity center -extent 20x30",
    "-flip -extent 5x1{1}-9-3",
};
constexpr const char* kMasks[] = {"",         "", "-channel R ", "-channel GA ", "-channel RGB ",
                                  "+channel "};
constexpr const char* kBorders[] = {"Edge", "Edge", "Mirror", "Tile", "Gray", "Transparent"};

class Chains : public ::testing::TestWithParam<int> {};

TEST_P(Chains, AreIdenticalEverywhere) {
  std::mt19937 random(GetParam());
  const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
  const auto pick = [&](const auto& table) { return table[below(std::size(table))]; };

  std::string options = fmt::format("-seed {} -virtual-pixel {}", GetParam(), pick(kBorders));
  // The first link goes through the list in turn, so that a run of its length has them all.
  const char* link = kLinks[GetParam() % std::size(kLinks)];
  for (int links = 1 + below(4); links > 0; --links, link = pick(kLinks)) {
    const double small = (1 + below(30)) / 10.0;
    const int large = 1 + below(100);
    options += fmt::format(" {}", pick(kMasks));
    options += fmt::format(fmt::runtime(link), small, large);
  }
  const int side = below(3) == 0 ? 300 : 40;  // only larger pictures get tables
  const Layout layout{1 + below(side), 1 + below(side), 1 + below(4),
                      static_cast<SampleType>(below(3))};
  expect_identical_everywhere(options_case(options), noise(layout, GetParam()),
                              static_cast<SampleType>(below(3)));
}

int chain_count() {
  const std::optional<std::string> given = system::environment("PIXWIND_TEST_CHAINS");
  return given ? std::stoi(*given) : static_cast<int>(std::size(kLinks));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Chains, ::testing::Range(0, chain_count()));

}  // namespace
}  // namespace pixwind::testing
