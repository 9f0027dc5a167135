#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "core/rows.h"
#include "pixwind/pixwind.h"

/// Pictures for tests, made and compared.
namespace pixwind::testing {

/// Sample `index` of a row in the type's own units.
inline double raw_sample(const ImageView& view, int index, int y) {
  const std::byte* row = view.row(y);
  if (view.layout.type == SampleType::Bit) return is_white(row, index) ? 1 : 0;
  if (view.layout.type == SampleType::U8) return reinterpret_cast<const std::uint8_t*>(row)[index];
  if (view.layout.type == SampleType::F32) return reinterpret_cast<const float*>(row)[index];
  return reinterpret_cast<const std::uint16_t*>(row)[index];
}

/// `value(x, y, channel)` gives each sample in the type's own units.
template <class Value>
Image draw(const Layout& layout, Value value) {
  Image image(layout);
  for (int y = 0; y < layout.height; ++y) {
    std::byte* row = image.mutable_view().row(y);
    std::fill_n(row, layout.row_bytes(), std::byte{});
    for (int i = 0; i < layout.width * layout.channels; ++i) {
      const double v = value(i / layout.channels, y, i % layout.channels);
      if (layout.type == SampleType::Bit) set_pixel(row, i, v != 0);
      if (layout.type == SampleType::U8) reinterpret_cast<std::uint8_t*>(row)[i] = v;
      if (layout.type == SampleType::U16) reinterpret_cast<std::uint16_t*>(row)[i] = v;
      if (layout.type == SampleType::F32) reinterpret_cast<float*>(row)[i] = v;
    }
  }
  return image;
}

/// Noise with many samples at the extremes, and floats beyond them. The same on every system.
inline Image noise(const Layout& layout, unsigned seed = 1) {
  std::mt19937 random(seed);
  return draw(layout, [&](int, int, int) {
    const double unit = static_cast<double>(random() % 120'000) / 100'000 - 0.1;
    if (layout.type == SampleType::F32) return unit;
    if (layout.type == SampleType::Bit) return unit < 0.1 ? 0.0 : 1.0;
    return std::clamp(unit, 0.0, 1.0) * (layout.type == SampleType::U8 ? 255 : 65535);
  });
}

inline std::vector<double> samples_of(const Image& image) {
  std::vector<double> samples;
  for (int y = 0; y < image.layout().height; ++y) {
    for (int i = 0; i < image.layout().width * image.layout().channels; ++i) {
      samples.push_back(raw_sample(image.view(), i, y));
    }
  }
  return samples;
}

inline ::testing::AssertionResult same_bytes(const ImageView& got, const ImageView& want) {
  if (got.layout != want.layout) return ::testing::AssertionFailure() << "the layouts differ";
  const int bytes = sample_bytes(got.layout.type);
  for (int y = 0; y < got.layout.height; ++y) {
    if (std::memcmp(got.row(y), want.row(y), got.layout.row_bytes()) == 0) continue;
    int i = 0;
    while (std::memcmp(got.row(y) + i * bytes, want.row(y) + i * bytes, bytes) == 0) ++i;
    if (got.layout.type == SampleType::Bit) {
      return ::testing::AssertionFailure() << "in the byte at x " << 8 * i << ", y " << y;
    }
    return ::testing::AssertionFailure()
           << "at x " << i / got.layout.channels << ", y " << y << ", channel "
           << i % got.layout.channels << ": " << raw_sample(got, i, y) << ", want "
           << raw_sample(want, i, y);
  }
  return ::testing::AssertionSuccess();
}

/// Yields a picture as a decoder would.
class MemorySource : public RowSource {
 public:
  explicit MemorySource(const ImageView& view)
      : view_(view), info_{view.layout, sample_bits(view.layout.type), {}} {}

  const PictureInfo& info() const override { return info_; }

  void read(const MutableImageView& rows) override {
    ASSERT_LE(next_ + rows.layout.height, view_.layout.height);
    copy_rows(view_.rows(next_, rows.layout.height), rows);
    next_ += rows.layout.height;
  }

 private:
  ImageView view_;
  PictureInfo info_;
  int next_ = 0;
};

/// The message of the Error that `action` throws, which must have the code `code`.
template <class Action>
std::string error_of(ErrorCode code, Action action) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    return error.what();
  }
  return "no error";
}

}  // namespace pixwind::testing
