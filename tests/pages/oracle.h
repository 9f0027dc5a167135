#pragma once

#include <leptonica/allheaders.h>

#include <memory>
#include <random>
#include <string>

#include "base/text.h"
#include "platform/system.h"
#include "support/pictures.h"

/// Pictures to and from Leptonica, for comparing with it on every device.
namespace pixwind::testing {

struct PixDeleter {
  void operator()(PIX* pix) const { pixDestroy(&pix); }
};
using Pix = std::unique_ptr<PIX, PixDeleter>;

/// Of packed bits, or of 8-bit gray, RGB or RGBA.
inline Pix to_pix(const Image& image) {
  const auto [width, height, channels, type] = image.layout();
  Pix pix(pixCreate(width, height, channels > 1 ? 32 : sample_bits(type)));
  if (channels == 4) pixSetSpp(pix.get(), 4);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      l_uint32 value = 0;
      for (int c = 0; c < channels; ++c) {
        value = value << 8 | static_cast<l_uint32>(raw_sample(image.view(), x * channels + c, y));
      }
      pixSetPixel(pix.get(), x, y,
                  type == SampleType::Bit ? 1 - value
                  : channels == 3         ? value << 8
                                          : value);
    }
  }
  return pix;
}

/// Of 1 or 8 bits.
inline Image from_pix(const Pix& pix) {
  const bool packed = pixGetDepth(pix.get()) == 1;
  const Layout layout{pixGetWidth(pix.get()), pixGetHeight(pix.get()), 1,
                      packed ? SampleType::Bit : SampleType::U8};
  return draw(layout, [&](int x, int y, int) {
    l_uint32 value = 0;
    pixGetPixel(pix.get(), x, y, &value);
    return packed ? 1 - value : value;
  });
}

inline std::vector<std::string> oracle_devices() {
  const std::string named = system::environment("PIXWIND_TEST_DEVICES").value_or("cpu,opencl");
  const std::vector<std::string_view> names = split(named, ",");
  return {names.begin(), names.end()};
}

inline void expect_equal_everywhere(const std::string& options, const Image& input,
                                    const Pix& oracle) {
  ASSERT_NE(oracle, nullptr) << options;
  const Image want = from_pix(oracle);
  const Pipeline pipeline(options);
  for (const std::string& device : oracle_devices()) {
    ASSERT_TRUE(same_bytes(pipeline.run(input, {.device = device}).view(), want.view()))
        << options << " on " << input.layout().width << "x" << input.layout().height << ", "
        << device;
  }
}

/// Seeded, and the same on every system.
class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int roll(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

  /// Black boxes of all shapes on white, with some noise.
  Image blots(int width, int height) {
    Image page = draw({width, height, 1, SampleType::Bit},
                      [&, noise = roll(0, 3)](int, int, int) { return roll(0, 99) >= noise; });
    for (int count = roll(0, 25); count > 0; --count) {
      const int left = roll(-9, width);
      const int top = roll(-9, height);
      const int right = std::min(width, left + roll(1, count % 3 == 0 ? 6 : width));
      const int bottom = std::min(height, top + roll(1, count % 3 == 1 ? 6 : height / 2 + 1));
      for (int y = std::max(top, 0); y < bottom; ++y) {
        for (int x = std::max(left, 0); x < right; ++x)
          set_pixel(page.mutable_view().row(y), x, count % 7 == 0);
      }
    }
    return page;
  }

 private:
  std::mt19937 random_;
};

}  // namespace pixwind::testing
