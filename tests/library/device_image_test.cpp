#include <gmock/gmock.h>

#include "library/folder.h"

namespace pixwind::testing {
namespace {

using ::testing::HasSubstr;

bool tests_opencl() {
  const char* devices = std::getenv("PIXWIND_TEST_DEVICES");
  return devices == nullptr || std::strstr(devices, "opencl") != nullptr;
}

// `auto` looks for a GPU only on a machine that shows some sign of one.
const bool kAutoSeesAGpu =
    tests_opencl() && setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors", 0) == 0;

const RunOptions kOnOpenCl{.device = "opencl"};

TEST(DeviceImage, GivesThePixelsOfSeparateRuns) {
  const Pipeline first("-resize 50%");
  const Pipeline second("-flop");
  for (const std::string device : {"cpu", "auto", "opencl"}) {
    if (device != "cpu" && !kAutoSeesAGpu) continue;
    Image image = noise({70, 50, 3});
    image.metadata().palette_class = true;
    const DeviceImage picture = DeviceImage::upload(image, {.device = device});
    const Image want = second.run(first.run(image, kOnCpu), kOnCpu);
    std::memset(image.mutable_view().data, 0, image.layout().row_bytes() * 50);

    const DeviceImage result = second.run(first.run(picture, {.device = device}));
    EXPECT_EQ(result.device(), device == "cpu" ? "cpu" : "opencl:0");
    EXPECT_TRUE(same_bytes(result.download().view(), want.view())) << device;
    const MutableImageView corner = image.mutable_view().crop(3, 4, 35, 25);
    result.download(corner);
    EXPECT_TRUE(same_bytes(corner, want.view())) << device;
  }
}

TEST(DeviceImage, AnEmptyOneIsRefused) {
  EXPECT_THAT(error_of(ErrorCode::Usage, [] { DeviceImage().download(); }), HasSubstr("empty"));
}

class OnOpenCl : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!tests_opencl()) GTEST_SKIP();
    picture = DeviceImage::upload(image, kOnOpenCl);
  }

  const Image image = noise({70, 50, 3});
  DeviceImage picture;
};

// What is never read from the device cannot have been sent there again.
TEST_F(OnOpenCl, NothingIsReadBackBetweenPipelines) {
  const Folder folder;
  const std::string log = folder / "calls";
  setenv("STANDIN_LOG", log.c_str(), 1);
  const DeviceImage result = Pipeline("-flop").run(Pipeline("-resize 50%").run(picture));
  EXPECT_THAT(contents_of(log), HasSubstr("clEnqueueNDRangeKernel"));
  EXPECT_THAT(contents_of(log), Not(HasSubstr("clEnqueueRead")));
  result.download();
  EXPECT_THAT(contents_of(log), HasSubstr("clEnqueueRead"));
  unsetenv("STANDIN_LOG");
}

TEST_F(OnOpenCl, MixesWithHostPicturesAndFiles) {
  const Pipeline stack("-append");
  EXPECT_EQ(stack.run_to_bytes({picture, image}, "ppm"),
            stack.run_to_bytes({image, image}, "ppm", kOnCpu));
}

TEST_F(OnOpenCl, RefusesAnotherDevice) {
  EXPECT_THAT(error_of(ErrorCode::Usage, [&] { Pipeline("-flop").run(picture, kOnCpu); }),
              HasSubstr("is on opencl:0, and cannot be used on cpu"));
  const DeviceImage other = DeviceImage::upload(image, kOnCpu);
  EXPECT_THAT(error_of(ErrorCode::Usage,
                       [&] {
                         Pipeline("-append").run_to_image({picture, other});
                       }),
              HasSubstr("on opencl:0 and another on cpu"));
}

TEST_F(OnOpenCl, FailsClearlyInAForkedChild) {
  const DeviceImage on_cpu = DeviceImage::upload(image, kOnCpu);
  const auto child = [&] {
    std::fputs(error_of(ErrorCode::Device, [&] { picture.download(); }).c_str(), stderr);
    picture = DeviceImage::upload(image, {.device = "auto"});
    _exit(picture.device() == "cpu" && same_bytes(on_cpu.download().view(), image.view()) ? 0 : 1);
  };
  EXPECT_EXIT(child(), ::testing::ExitedWithCode(0), "forked");
}

}  // namespace
}  // namespace pixwind::testing
