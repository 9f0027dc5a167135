#include <gmock/gmock.h>

#include <filesystem>
#include <limits>
#include <thread>

#include "support/pictures.h"

namespace pixwind::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Pipeline, KeepsTheSampleTypeUnlessAskedOtherwise) {
  for (const SampleType type : {SampleType::U8, SampleType::U16, SampleType::F32}) {
    const Image input = noise({8, 6, 2, type});
    EXPECT_EQ(Pipeline("-resize 50%").run(input).layout(), (Layout{4, 3, 2, type}));
    EXPECT_EQ(Pipeline("-depth 16").run(input).layout().type, SampleType::U16);
    EXPECT_TRUE(same_bytes(Pipeline().run(input).view(), input.view()));
  }
}

TEST(Pipeline, FloatsKeepTheirRangeAndLoseNaN) {
  const double values[] = {-0.5, 2, std::numeric_limits<double>::quiet_NaN()};
  const Image input = draw({3, 1, 1, SampleType::F32}, [&](int x, int, int) { return values[x]; });
  EXPECT_THAT(samples_of(Pipeline("-morphology Convolve 2").run(input)), ElementsAre(-1, 4, 0));
}

TEST(Pipeline, WorksOnACropOfTheCallersMemory) {
  const Image whole = noise({30, 20, 3});
  const ImageView part = whole.view().crop(5, 4, 11, 9);
  Image copy(part.layout);
  copy_rows(part, copy.mutable_view());
  const Pipeline blur("-blur 0x2");
  EXPECT_TRUE(same_bytes(blur.run(part).view(), blur.run(copy).view()));
}

TEST(Pipeline, WorksInPlace) {
  Image image = noise({300, 200, 3});
  const Pipeline blur("-blur 0x2");
  const Image want = blur.run(image);
  blur.run(image.view(), image.mutable_view());
  EXPECT_TRUE(same_bytes(image.view(), want.view()));
}

TEST(Pipeline, RefusesBadViews) {
  Image image = noise({8, 8, 1, SampleType::U16});
  const auto message = [](const ImageView& view) {
    return error_of(ErrorCode::Usage, [&] { Pipeline().run(view); });
  };
  const std::byte* data = image.view().data;
  EXPECT_THAT(message({nullptr, image.layout()}), HasSubstr("no data"));
  EXPECT_THAT(message({data, {4, 4, 5}}), HasSubstr("1 to 4 channels"));
  EXPECT_THAT(message({data, {0, 4, 1}}), HasSubstr("sides"));
  EXPECT_THAT(message({data, image.layout(), 8}), HasSubstr("stride"));
  EXPECT_THAT(message({data + 1, {2, 2, 1, SampleType::U16}}), HasSubstr("aligned"));
  EXPECT_THAT(error_of(ErrorCode::Usage,
                       [&] { Pipeline("-resize 50%").run(image.view(), image.mutable_view()); }),
              HasSubstr("the result is 4x4"));
}

TEST(Pipeline, AFailedAppendChangesNothing) {
  Pipeline pipeline("-blur 0x1");
  EXPECT_THAT(error_of(ErrorCode::Usage,
                       [&] {
                         pipeline.append({"-strip", "-resize", "big"});
                       }),
              HasSubstr("-resize 'big'"));
  EXPECT_THAT(pipeline.words(), ElementsAre("-blur", "0x1"));
}

TEST(Pipeline, RunsOnManyThreadsAtOnce) {
  const Image input = noise({400, 300, 4});
  const Pipeline pipeline("-resize 70% -unsharp 0x1");
  const Image want = pipeline.run(input);
  std::vector<std::jthread> threads(6);
  for (std::jthread& thread : threads) {
    thread = std::jthread(
        [&] { EXPECT_TRUE(same_bytes(pipeline.run(input, {.threads = 3}).view(), want.view())); });
  }
}

TEST(Pipeline, FilesGiveThePixelsOfMemory) {
  const std::string path = ::testing::TempDir() + "pipeline-" + std::to_string(getpid()) + ".png";
  write_image(path, noise({90, 70, 1}).view());
  const Image stored = read_image(path);
  ASSERT_TRUE(stored.metadata().palette_class);

  const Pipeline half("-resize 50%");
  Report report;
  half.run(path, path, {.band_rows = 8, .report = &report});
  EXPECT_TRUE(same_bytes(read_image(path).view(), half.run(stored).view()));
  EXPECT_FALSE(same_bytes(read_image(path).view(), half.run(stored.view()).view()));  // Lanczos
  EXPECT_EQ(report.passes.at(0).bands, 5);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace pixwind::testing
