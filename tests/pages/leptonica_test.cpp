#include <fmt/core.h>

#include "api/run.h"
#include "ops/job/command.h"
#include "pages/oracle.h"

namespace pixwind::testing {
namespace {

TEST(Leptonica, GrayOfEveryColour) {
  const Image colours =
      draw({4096, 4096, 3}, [](int x, int y, int c) { return (4096 * y + x) >> 8 * c & 255; });
  const Pix pix = to_pix(colours);
  for (const auto [r, g, b] : {std::array{0.0F, 0.0F, 0.0F},
                               {0.299F, 0.587F, 0.114F},
                               {1, 2, 4},
                               {0.3F, 0.5F, 0.20005F}}) {
    expect_equal_everywhere(fmt::format("-gray-weights {},{},{}", r, g, b), colours,
                            Pix(pixConvertRGBToGray(pix.get(), r, g, b)));
  }
}

TEST(Leptonica, Bricks) {
  const std::pair<const char*, PIX* (*)(PIX*, PIX*, int, int)> methods[] = {
      {"Dilate", pixDilateBrick},
      {"Erode", pixErodeBrick},
      {"Open", pixOpenBrick},
      {"Close", pixCloseBrick},
      {"CloseSafe", pixCloseSafeBrick}};
  Dice dice(1);
  for (int round = 0; round < 200; ++round) {
    const bool symmetric = round % 2 == 0;
    resetMorphBoundaryCondition(symmetric ? SYMMETRIC_MORPH_BC : ASYMMETRIC_MORPH_BC);
    const Image page = dice.blots(dice.roll(1, round % 5 == 0 ? 900 : 139), dice.roll(1, 139));
    const int largest = round % 3 == 0 ? 160 : 9;
    for (const auto& [name, oracle] : methods) {
      const int width = dice.roll(1, largest);
      const int height = dice.roll(1, largest);
      expect_equal_everywhere(
          fmt::format("{} -brick {} {}x{}", symmetric ? "-define brick:boundary=symmetric" : "",
                      name, width, height),
          page, Pix(oracle(nullptr, to_pix(page).get(), width, height)));
    }
  }
}

TEST(Leptonica, InkOfEqualAndUnequalPages) {
  const std::pair<const char*, PIX* (*)(PIX*, PIX*, PIX*)> operators[] = {
      {"And", pixAnd}, {"Or", pixOr}, {"Xor", pixXor}, {"Subtract", pixSubtract}};
  setMsgSeverity(L_SEVERITY_ERROR);
  Dice dice(2);
  for (int round = 0; round < 80; ++round) {
    const auto& [name, oracle] = operators[round % 4];
    const Image a = dice.blots(dice.roll(1, 300), dice.roll(1, 50));
    const Image b = round < 40 ? dice.blots(a.layout().width, a.layout().height)
                               : dice.blots(dice.roll(1, 300), dice.roll(1, 50));
    const Image want = from_pix(Pix(oracle(nullptr, to_pix(a).get(), to_pix(b).get())));
    for (const std::string& device : oracle_devices()) {
      const RunOptions options{.device = device};
      pixwind::Run run(options);
      for (const Image* page : {&a, &b}) run.job().add(Band::borrow(page->view()), {});
      ops::apply_options(fmt::format("-ink {}", name), run.job());
      ASSERT_TRUE(same_bytes(run.to_image().view(), want.view())) << name << ", " << device;
    }
  }
}

TEST(Leptonica, LineMasks) {
  Dice dice(3);
  for (const int dpi : {70, 99, 150, 200, 300, 400, 600}) {
    const Image page = dice.blots(dice.roll(300, 700), dice.roll(300, 700));
    const int widest = dpi / 20;
    const Pix closed(pixCloseBrick(nullptr, to_pix(page).get(), widest / 3, widest / 3));
    const Pix solid(pixOpenBrick(nullptr, closed.get(), widest, widest));
    const Pix hollow(pixSubtract(nullptr, closed.get(), solid.get()));
    const Pix across(pixOpenBrick(nullptr, hollow.get(), dpi / 4, 1));
    const Pix down(pixOpenBrick(nullptr, hollow.get(), 1, dpi / 4));
    const auto expect = [&](const char* mask, const Pix& oracle) {
      expect_equal_everywhere(fmt::format("-density {} -find-lines {}", dpi, mask), page, oracle);
    };
    expect("closed", closed);
    expect("hollow", hollow);
    expect("horizontal", across);
    expect("vertical", down);
    expect("both", Pix(pixOr(nullptr, across.get(), down.get())));
  }
}

TEST(Leptonica, Sauvola) {
  Dice dice(4);
  for (int round = 0; round < 90; ++round) {
    const int radius = round % 15 == 0 ? dice.roll(125, 200) : dice.roll(2, 49);
    const float factor = static_cast<float>(round < 2 ? 100 * round : dice.roll(1, 60)) / 100;
    const int least = dice.roll(0, 255);
    const int most = round % 4 == 0 ? least : dice.roll(least, 255);
    const Layout layout{2 * radius + dice.roll(3, round == 5 ? 4500 : 90),
                        2 * radius + dice.roll(3, 60), 1};
    const Image gray = draw(layout, [&](int, int, int) {
      return round % 4 == 1 ? (dice.roll(0, 3) == 0 ? least : most) : dice.roll(least, most);
    });
    PIX* oracle = nullptr;
    pixSauvolaBinarize(to_pix(gray).get(), radius, factor, 1, nullptr, nullptr, nullptr, &oracle);
    expect_equal_everywhere(fmt::format("-sauvola {}x{}", 2 * radius + 1, factor), gray,
                            Pix(oracle));
  }
}

TEST(Leptonica, Specks) {
  Dice dice(5);
  for (int round = 0; round < 60; ++round) {
    const int density = dice.roll(5, 55);
    const Image page =
        draw({round < 3 ? 64 << round : dice.roll(1, 200), dice.roll(1, 90), 1, SampleType::Bit},
             [&](int, int, int) { return dice.roll(0, 99) >= density; });
    const int area = dice.roll(0, 40);
    expect_equal_everywhere(fmt::format("-remove-specks {}", area), page,
                            Pix(pixSelectByArea(to_pix(page).get(), static_cast<float>(area), 8,
                                                L_SELECT_IF_GT, nullptr)));
  }
}

}  // namespace
}  // namespace pixwind::testing
