// A pipeline keeps the plans of its runs. Nothing but the time may show that.

#include <gmock/gmock.h>

#include <thread>

#include "library/folder.h"

namespace pixwind::testing {
namespace {

Image run_afresh(const Pipeline& pipeline, const Inputs& inputs) {
  return Pipeline(pipeline.to_string()).run_to_image(inputs, kOnCpu);
}

TEST(RepeatedRuns, FollowThePixelsTheLayoutAndTheMetadata) {
  for (const char* options :
       {"-resize 50% -unsharp 0x1", "-auto-orient -blur 0x1 -rotate 10", "-equalize", "-trim",
        "( +clone -flop ) +append -border 2", "-seed 3 +noise Gaussian"}) {
    const Pipeline pipeline(options);
    for (unsigned turn = 0; turn < 16; ++turn) {
      Image input = noise({20, 12, 3, turn % 4 == 1 ? SampleType::U16 : SampleType::U8}, turn);
      input.metadata().palette_class = turn % 4 == 2;
      input.metadata().orientation = turn % 4 == 3 ? 6 : 0;
      const Image got = pipeline.run(input, kOnCpu);
      const Image want = run_afresh(pipeline, {input});
      EXPECT_TRUE(same_bytes(got.view(), want.view())) << options << ", turn " << turn;
      EXPECT_EQ(got.metadata(), want.metadata());
    }
  }
}

TEST(RepeatedRuns, GiveTheSamePixelsOnceFormulasAreCompiledOrTabulated) {
  for (const char* options : {"-gamma 2.2", "-modulate 110,120", "-blur 0x1 -gamma 1.3 -flop"}) {
    const Pipeline pipeline(options);
    for (unsigned turn = 0; turn < 10; ++turn) {
      const Image input = noise({37, 9, 3}, turn);
      EXPECT_TRUE(
          same_bytes(pipeline.run(input, kOnCpu).view(), run_afresh(pipeline, {input}).view()))
          << options << ", turn " << turn;
    }
  }
}

TEST(RepeatedRuns, FollowTheOutputsTypeAndLaterOptions) {
  const Image input = noise({20, 12, 3});
  Pipeline pipeline("-gamma 2");
  const Pipeline before = pipeline;
  const Image bytes = pipeline.run(input, kOnCpu);
  Image words({20, 12, 3, SampleType::U16});
  pipeline.run(input.view(), words.mutable_view(), kOnCpu);
  EXPECT_TRUE(same_bytes(words.view(), run_afresh(pipeline.depth(16), {input}).view()));

  pipeline.append({"-flip"});
  EXPECT_TRUE(same_bytes(pipeline.run(input, kOnCpu).view(), run_afresh(pipeline, {input}).view()));
  EXPECT_TRUE(same_bytes(before.run(input, kOnCpu).view(), bytes.view()));
}

TEST(RepeatedRuns, DrawNewNoiseWithoutASeed) {
  const Image input = noise({20, 12, 3});
  const Pipeline pipeline("+noise Gaussian");
  EXPECT_FALSE(same_bytes(pipeline.run(input, kOnCpu).view(), pipeline.run(input, kOnCpu).view()));
}

TEST(RepeatedRuns, WarnReadAndWriteEachTime) {
  const Folder folder;
  const Image input = noise({20, 12, 3});
  const Pipeline warning("-crop 5x5+99+99");
  const Pipeline writing = Pipeline().write_copy("info:" + folder / "said.txt");
  const Pipeline reading = Pipeline().read(folder / "more.png").append_vertically();
  for (const int turn : {1, 2}) {
    int warnings = 0;
    warning.run(input, {.device = "cpu", .on_warning = [&](const std::string&) { ++warnings; }});
    EXPECT_EQ(warnings, 1);
    writing.run(input, kOnCpu);
    EXPECT_TRUE(std::filesystem::remove(folder / "said.txt"));
    write_image(folder / "more.png", noise({20, turn, 3}).view());
    EXPECT_EQ(reading.run(input, kOnCpu).layout().height, 12 + turn);
  }
}

TEST(RepeatedRuns, KeepThePipelinesLimits) {
  const Pipeline pipeline("-limit thread 1 -negate");
  Report report;
  for (int turn = 0; turn < 2; ++turn) {
    pipeline.run(noise({9, 9, 1}), {.device = "cpu", .threads = 4, .report = &report});
    EXPECT_THAT(report.device, ::testing::HasSubstr(" 1 thread"));
  }
}

TEST(RepeatedRuns, OnManyThreadsEachGetTheirOwnPicture) {
  const Pipeline pipeline("-resize 70% -rotate 90 -gamma 1.5");
  std::vector<std::jthread> threads;
  for (unsigned seed = 0; seed < 8; ++seed) {
    threads.emplace_back([&, seed] {
      const Image input = noise({40 + static_cast<int>(seed % 2), 30, 3}, seed);
      const Image want = run_afresh(pipeline, {input});
      for (int turn = 0; turn < 100; ++turn) {
        ASSERT_TRUE(same_bytes(pipeline.run(input, kOnCpu).view(), want.view()));
      }
    });
  }
}

}  // namespace
}  // namespace pixwind::testing
