#include <fmt/core.h>
#include <gmock/gmock.h>
#include <tesseract/baseapi.h>

#include "pages/oracle.h"

namespace pixwind::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Tesseract : public ::testing::Test {
 protected:
  Tesseract() { api_.InitForAnalysePage(); }

  Pix thresholded(const Pix& pix, const std::optional<Rectangle>& region = {}) {
    api_.SetImage(pix.get());
    if (region) api_.SetRectangle(region->x, region->y, region->width, region->height);
    return Pix(api_.GetThresholdedImage());
  }

 private:
  tesseract::TessBaseAPI api_;
};

TEST_F(Tesseract, OtsuOnRandomPictures) {
  Dice dice(6);
  for (int round = 0; round < 450; ++round) {
    const Layout layout{dice.roll(1, 150), dice.roll(1, 40), std::array{1, 3, 4}[round % 3]};
    // Each channel has two clusters, of any share and spread; some are constant.
    std::array<std::array<int, 4>, 4> kinds{};
    for (auto& kind : kinds)
      kind = {dice.roll(0, 200), dice.roll(0, 200), dice.roll(0, 3) * 18, dice.roll(0, 12)};
    const Image picture = draw(layout, [&](int, int, int c) {
      const auto [one, other, spread, share] = kinds[c];
      return (dice.roll(0, 11) < share ? one : other) + dice.roll(0, spread);
    });
    std::optional<Rectangle> region;
    std::string options = "-otsu";
    if (round % 4 == 0) {
      const int x = dice.roll(0, layout.width - 1);
      const int y = dice.roll(0, layout.height - 1);
      region = {x, y, dice.roll(1, layout.width - x), dice.roll(1, layout.height - y)};
      options =
          fmt::format("-define otsu:region={}x{}+{}+{} -otsu", region->width, region->height, x, y);
    }
    const Pix oracle = thresholded(to_pix(picture), region);
    expect_equal_everywhere(options, picture, oracle);
    EXPECT_TRUE(same_bytes(otsu(picture.view(), region).page.view(), from_pix(oracle).view()));
  }
}

TEST_F(Tesseract, OtsuBreaksTiesAlike) {
  Dice dice(7);
  for (int round = 0; round < 200; ++round) {
    const int middle = dice.roll(100, 155);
    const int gap = dice.roll(1, 100);
    const int sides = dice.roll(1, 9);
    const Image row = draw({2 * sides + dice.roll(1, 30), 1, 1}, [&](int x, int, int) {
      return x < sides ? middle - gap : x < 2 * sides ? middle + gap : middle;
    });
    expect_equal_everywhere("-otsu", row, thresholded(to_pix(row)));
  }
}

TEST_F(Tesseract, OtsuLaysAPngOverWhite) {
  Image pairs =
      draw({256, 256, 4}, [](int x, int y, int c) { return c == 3 ? y : (x + 50 * c) % 256; });
  pairs.metadata().origin.format = FileFormat::Png;
  expect_equal_everywhere("-otsu", pairs, thresholded(Pix(pixRemoveAlpha(to_pix(pairs).get()))));
}

TEST(Otsu, TellsItsThresholdsAndPolarities) {
  constexpr int kColumns[][3] = {
      {10, 10, 7}, {200, 10, 7}, {200, 10, 7}, {200, 10, 7}, {200, 90, 7}};
  const Image picture = draw({5, 1, 3}, [&](int x, int, int c) { return kColumns[x][c]; });
  const OtsuResult result = otsu(picture.view());
  EXPECT_THAT(result.channels,
              ElementsAre(OtsuChannel{10, OtsuChannel::Ink::AtOrBelow},
                          OtsuChannel{10, OtsuChannel::Ink::Above}, OtsuChannel{}));
  EXPECT_THAT(samples_of(result.page), ElementsAre(0, 1, 1, 1, 0));
}

TEST(Histograms, CountAnyRectangleByChannel) {
  const Image picture = noise({70, 30, 3, SampleType::U16});
  std::vector<Histogram> want(3);
  for (int y = 4; y < 24; ++y) {
    for (int i = 3 * 9; i < 3 * 70; ++i)
      ++want[i % 3][static_cast<int>(raw_sample(picture.view(), i, y)) >> 8];
  }
  for (const std::string& device : oracle_devices()) {
    EXPECT_EQ(histograms(picture.view(), Rectangle{9, 4, 61, 20}, {.device = device}), want);
  }
  EXPECT_THAT(error_of(ErrorCode::Usage,
                       [&] {
                         histograms(picture.view(), Rectangle{9, 4, 62, 20});
                       }),
              HasSubstr("62x20+9+4 does not lie inside the 70x30 page"));
}

}  // namespace
}  // namespace pixwind::testing
