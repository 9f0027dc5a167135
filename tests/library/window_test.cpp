#include "pixwind/window.h"

#include <gmock/gmock.h>

#include "folder.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

using ::testing::HasSubstr;

Image cropped(const Image& picture, const Rectangle& part) {
  const Layout& from = picture.layout();
  return draw({part.width, part.height, from.channels, from.type}, [&](int x, int y, int c) {
    return raw_sample(picture.view(), (part.x + x) * from.channels + c, part.y + y);
  });
}

// Corners, a middle, single pixels and the whole.
std::vector<Rectangle> windows_of(const Layout& result) {
  const int w = result.width;
  const int h = result.height;
  return {{0, 0, w, h},
          {0, 0, (w + 2) / 3, (h + 1) / 2},
          {w / 3, h / 3, (w + 3) / 4, (h + 3) / 4},
          {w / 2, h / 2, w - w / 2, h - h / 2},
          {0, h / 2, w, 1},
          {w - 1, 0, 1, 1}};
}

void expect_the_whole_run(const Pipeline& pipeline, const Image& picture, const char* device) {
  const Image want = pipeline.run(picture, {.device = "cpu"});
  const WindowPlan plan(pipeline, picture.layout(), picture.metadata());
  ASSERT_EQ(plan.result_layout(), want.layout());
  for (const Rectangle& window : windows_of(want.layout())) {
    const Image input = cropped(picture, plan.input_for(window));
    EXPECT_TRUE(same_bytes(plan.run(window, input.view(), {.device = device}).view(),
                           cropped(want, window).view()))
        << "in the window at " << window.x << ", " << window.y;
  }
}

TEST(WindowPlan, GivesThePixelsOfTheWholeRun) {
  for (const char* options : {
           "",
           "-blur 0x2",
           "-blur 0x30",
           "-unsharp 0x1 -gamma 2",
           "-resize 37%",
           "-resize 230% -sharpen 0x1",
           "-seed 5 +noise Gaussian",
           "-local-contrast 20x30",
           "-wavelet-denoise 5%",
           "-despeckle",
           "-motion-blur 0x3+30",
           "-statistic Median 3x3",
           "-virtual-pixel Tile -blur 0x1",
           "-blur 0x1 -flip -blur 0x1",
           "-flop -rotate 90",
           "( +clone -blur 0x1 -rotate 180 ) -compose Difference -composite",
           "-crop 50x40+9+7 +repage -bordercolor red -border 30",
           "-blur 0x1 -write mpr:soft +delete mpr:soft -sharpen 0x1",
           "-alpha off -colorspace Gray -threshold 50% -brick Close 5x3 -flop",
           "-sauvola 15x0.3",
           "-delete 0 -size 9x9 xc:gray",
       }) {
    for (const Layout& layout :
         {Layout{173, 131, 3}, Layout{75, 61, 4, SampleType::U16},
          Layout{75, 61, 1, SampleType::F32}, Layout{75, 61, 1, SampleType::Bit}}) {
      SCOPED_TRACE(std::string(options) + " on type " + std::to_string(sample_bits(layout.type)));
      expect_the_whole_run(Pipeline(options), noise(layout), "cpu");
    }
  }
}

TEST(WindowPlan, KeepsThePaletteClassAndReadsOtherFilesOnce) {
  const Folder folder;
  write_image(folder / "mark.png", noise({20, 20, 4}).view());
  Image picture = noise({90, 70, 1});
  picture.metadata().palette_class = true;
  expect_the_whole_run(Pipeline("-resize 70%")
                           .read(folder / "mark.png")
                           .append({"-gravity", "center", "-composite"}),
                       picture, "cpu");
}

TEST(WindowPlan, NeedsOnlyTheNeighbourhoodOfAWindowOfAHugePicture) {
  const WindowPlan plan(Pipeline("-morphology Dilate Square:2 -flip"), {900'000, 800'000, 1});
  const Rectangle window{500'000, 100'000, 40, 30};
  const Rectangle part = plan.input_for(window);
  EXPECT_EQ(std::tuple(part.x, part.y, part.width, part.height),
            std::tuple(499'998, 699'968, 44, 34));
  const Image input = noise({44, 34, 1});
  const Image want = Pipeline("-morphology Dilate Square:2 -flip -shave 2x2").run(input);
  EXPECT_TRUE(same_bytes(plan.run(window, input.view()).view(), want.view()));
}

TEST(WindowPlan, NamesTheOptionThatNeedsTheWholePicture) {
  for (const std::string option :
       {"-equalize", "-rotate", "-rotational-blur", "-deskew", "-otsu"}) {
    Pipeline pipeline("-blur 0x1");
    pipeline += Pipeline(describe_option(option).arguments.empty() ? option : option + " 10");
    pipeline += Pipeline("-negate");
    const std::string message = error_of(ErrorCode::Usage, [&] {
      WindowPlan(pipeline, {50, 50, 3});
    });
    EXPECT_THAT(message, ::testing::StartsWith(option));
    EXPECT_THAT(message, HasSubstr("cannot run in chunks"));
  }
  EXPECT_THAT(error_of(ErrorCode::Usage,
                       [] {
                         WindowPlan(Pipeline("-separate"), {5, 5, 3});
                       }),
              HasSubstr("gives 3 pictures"));
}

TEST(WindowPlan, RefusesAWindowOutsideTheResultAndTheWrongInput) {
  const WindowPlan plan(Pipeline("-resize 50%"), {40, 40, 3});
  for (const Rectangle window : {Rectangle{0, 0, 21, 1}, {-1, 0, 2, 2}, {3, 3, 0, 1}}) {
    EXPECT_THAT(error_of(ErrorCode::Usage, [&] { plan.input_for(window); }), HasSubstr("20x20"));
  }
  EXPECT_THAT(error_of(ErrorCode::Usage,
                       [&] {
                         plan.run({0, 0, 20, 20}, noise({9, 9, 3}).view());
                       }),
              HasSubstr("the window needs 40x40 rgb u8"));
}

}  // namespace
}  // namespace pixwind::testing
