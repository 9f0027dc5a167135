// Pipeline::batch gives the formula's bits on every device.

#include <gtest/gtest.h>

#include <cstring>

#include "backends/harness.h"
#include "backends/jpeg_files.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

void check_tensors(TensorLayout layout, const Input& colour, const Input& gray, int threads) {
  constexpr int kWidth = 19;
  constexpr int kHeight = 11;
  const Pipeline resize("-resize 19x11!");
  const std::vector<TensorSample> samples{
      {colour}, {gray, std::nullopt, true}, {noise({30, 30, 3}, 1), Rectangle{3, 5, 20, 22}, true}};
  const std::vector<Image> want{
      resize.run_to_image({samples[0].input}, {"cpu"}),
      (resize + Pipeline("-flop")).run_to_image({samples[1].input}, {"cpu"}),
      (Pipeline("-crop 20x22+3+5") + resize + Pipeline("-flop"))
          .run_to_image({samples[2].input}, {"cpu"})};

  std::string first_halves;
  for (const std::string& device : devices_under_test()) {
    if (device.starts_with("cpu:") && device != devices_under_test().front()) continue;
    const auto elements = [&](TensorOptions options, std::size_t element_bytes) {
      options.layout = layout;
      options.threads = threads;
      options.device = device;
      const Tensor tensor = resize.batch(samples, options);
      return tensor.cuda_device ? ""
                                : std::string(static_cast<const char*>(tensor.data.get()),
                                              3 * 3 * kWidth * kHeight * element_bytes);
    };
    const std::array<float, 3> mean{0.5F, 0.4F, 0.3F};
    const std::array<float, 3> deviation{0.2F, 0.3F, 0.25F};
    const std::string bytes = elements({.type = TensorType::U8}, 1);
    const std::string floats = elements({.mean = mean, .deviation = deviation}, 4);
    const std::string halves =
        elements({.type = TensorType::F16, .mean = mean, .deviation = deviation}, 2);
    if (bytes.empty()) GTEST_SKIP() << "CUDA's memory is checked from Python";
    if (first_halves.empty()) first_halves = halves;
    EXPECT_TRUE(halves == first_halves) << device;

    for (std::size_t at = 0; at < bytes.size(); ++at) {
      const Image& picture = want[at / (3 * kWidth * kHeight)];
      const bool is_planar = layout == TensorLayout::Nchw;
      const int c = (is_planar ? at / (kWidth * kHeight) : at) % 3;
      const int pixel = (is_planar ? at : at / 3) % (kWidth * kHeight);
      const int channels = picture.layout().channels;
      const auto level = static_cast<std::uint8_t>(
          picture.view().row(pixel / kWidth)[pixel % kWidth * channels + c % channels]);
      float value = 0;
      std::memcpy(&value, &floats[4 * at], sizeof value);
      ASSERT_EQ(static_cast<std::uint8_t>(bytes[at]), level) << device << " at " << at;
      ASSERT_EQ(value, (level / 255.0F - mean[c]) / deviation[c]) << device << " at " << at;
    }
  }
}

class Tensors : public ::testing::TestWithParam<TensorLayout> {};

// The Oclgrind simulator runs one kernel at a time, so this takes one thread.
TEST_P(Tensors, Small) {
  check_tensors(GetParam(), noise({60, 40, 3}, 2), noise({31, 45, 1}, 3), 1);
}

TEST_P(Tensors, FromJpegs) {
  const FileBytes colour =
      libjpeg_encode(draw(Scene::Photo, 60, 40, 3), {{{2, 2}, {1, 1}, {1, 1}}});
  const FileBytes gray = libjpeg_encode(draw(Scene::Photo, 31, 45, 1), {{{1, 1}}});
  check_tensors(GetParam(), Input::from_bytes(colour), Input::from_bytes(gray), 3);
}

INSTANTIATE_TEST_SUITE_P(Layouts, Tensors,
                         ::testing::Values(TensorLayout::Nchw, TensorLayout::Nhwc));

}  // namespace
}  // namespace pixwind::testing
