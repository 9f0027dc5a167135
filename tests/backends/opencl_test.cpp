#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backends/harness.h"
#include "backends/opencl/device.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(OpenCl, BuildFailureCarriesTheCompilersLog) {
  ASSERT_FALSE(opencl::devices().empty());
  opencl::Device device(0);
  EXPECT_THAT(
      error_of(ErrorCode::Device, [&] { device.kernel("remap", "int x = no_such_name;", 64); }),
      AllOf(HasSubstr("remap.cl"), HasSubstr("no_such_name")));
}

TEST(OpenCl, TakesBottomUpViews) {
  const Image input = noise({21, 13, 3, SampleType::U8});
  const auto upside_down = [](const auto& view) {
    return std::remove_cvref_t<decltype(view)>(view.row(12), view.layout, -view.stride_bytes);
  };
  const Pipeline blur("-blur 0x2");
  Image got(input.layout());
  blur.run(upside_down(input.view()), upside_down(got.mutable_view()), {.device = "opencl"});
  const Image want = blur.run(upside_down(input.view()), {.device = "reference"});
  EXPECT_TRUE(same_bytes(upside_down(got.view()), want.view()));
}

// A device that shares the host's memory may work in place on only one of them.
TEST(OpenCl, TakesOnePictureTwice) {
  const Image input = noise({32, 9, 3, SampleType::U8});
  const Pipeline product("-compose Multiply -composite");
  EXPECT_TRUE(same_bytes(product.run_to_image({input, input}, {.device = "opencl"}).view(),
                         product.run_to_image({input, input}, {.device = "reference"}).view()));
}

#ifndef __SANITIZE_THREAD__  // which allows no threads after a fork
TEST(OpenCl, AForkedChildTakesTheCpu) {
  const Image input = noise({700, 600, 3, SampleType::U8});
  const Pipeline blur("-blur 0x2");
  const Image want = blur.run(input, {.device = "opencl"});
  blur.run(input, {.threads = 3});
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const bool same = same_bytes(blur.run(input, {.threads = 3}).view(), want.view());
    const std::string refusal =
        error_of(ErrorCode::Device, [&] { blur.run(input, {.device = "opencl"}); });
    _exit(same && refusal.find("forked") != std::string::npos ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}
#endif

// More work-groups than CUDA's grid holds in its second dimension.
TEST(OpenCl, TakesVeryTallPictures) {
  const Image input = noise({1, 300'000, 1, SampleType::U8});
  const Pipeline taller("-resize 1x300001!");
  EXPECT_TRUE(same_bytes(taller.run(input, {.device = "opencl"}).view(),
                         taller.run(input, {.device = "cpu"}).view()));
}

}  // namespace
}  // namespace pixwind::testing
