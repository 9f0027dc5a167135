#include <gmock/gmock.h>

#include <thread>

#include "library/folder.h"

namespace pixwind::testing {
namespace {

Image gray_field(int width, int height) {
  Image image({width, height, 3});
  std::memset(image.mutable_view().data, 200, image.layout().row_bytes() * height);
  return image;
}

TEST(Progress, RisesToOneOnTheCallingThread) {
  const Image page = noise({200, 160, 3});
  for (const int pages : {1, 5}) {
    std::vector<Progress> seen;
    RunOptions options{.device = "cpu", .threads = 3, .band_rows = 16};
    options.on_progress = [&, caller = std::this_thread::get_id()](const Progress& progress) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      EXPECT_GT(progress.fraction, seen.empty() ? 0 : seen.back().fraction);
      seen.push_back(progress);
    };
    const Pipeline pipeline("-equalize -blur 0x1 -rotate 90");
    EXPECT_EQ(pipeline.run_to_bytes(Inputs(pages, page), "tif", options),
              pipeline.run_to_bytes(Inputs(pages, page), "tif", {"cpu", 3, 16}));
    ASSERT_GE(seen.size(), pages == 1 ? 10 : 1);  // other threads may have taken all the pages
    EXPECT_EQ(seen.back().fraction, 1);
    EXPECT_EQ(seen.back().pictures_done, pages);
  }
}

TEST(Cancel, StopsInsideAPictureThatIsOneBand) {
  const Image input = gray_field(2000, 2000);
  Image output(input.layout());
  std::byte& last = output.mutable_view().row(1999)[0] = std::byte{7};
  bool has_begun = false;
  RunOptions options{.device = "cpu"};
  options.on_progress = [&](const Progress& progress) { has_begun = progress.fraction > 0.1; };
  options.should_cancel = [&] { return has_begun; };
  EXPECT_EQ(
      error_of(ErrorCode::Cancelled,
               [&] {
                 Pipeline("-rotational-blur 40").run(input.view(), output.mutable_view(), options);
               }),
      "the run was cancelled");
  EXPECT_EQ(output.view().row(0)[0], std::byte{200});
  EXPECT_EQ(last, std::byte{7});
}

TEST(Cancel, LeavesNoFileAtAnyPoint) {
  const Folder folder;
  const Pipeline pipeline = Pipeline::from_words({"-write", folder / "copy.tif", "-blur", "0x1"});
  for (const double point : {0.1, 0.6, 1.0}) {
    for (const int pages : {1, 6}) {
      std::stop_source source;
      RunOptions options{.device = "cpu", .threads = 3, .band_rows = 8, .stop = source.get_token()};
      options.on_progress = [&](const Progress& progress) {
        if (progress.fraction >= point) std::jthread([&] { source.request_stop(); }).join();
      };
      const Inputs inputs(pages, noise({90, 80, 3}));
      EXPECT_THAT(error_of(ErrorCode::Cancelled,
                           [&] { pipeline.run_to_file(inputs, folder / "out.png", options); }),
                  ::testing::HasSubstr("cancelled"));
      EXPECT_TRUE(folder.is_empty());
    }
  }
}

TEST(Cancel, PassesTheCallersExceptionOn) {
  struct Interrupt {};
  const Image input = noise({40, 40, 1});
  const Pipeline pipeline("-negate");
  EXPECT_THROW(pipeline.run(input, {.should_cancel = []() -> bool { throw Interrupt(); }}),
               Interrupt);
  EXPECT_THROW(pipeline.run(input, {.on_progress = [](const Progress&) { throw Interrupt(); }}),
               Interrupt);
  EXPECT_EQ(pipeline.run(input).layout(), input.layout());
}

}  // namespace
}  // namespace pixwind::testing
