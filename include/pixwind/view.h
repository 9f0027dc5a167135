#pragma once

#include <cstddef>
#include <type_traits>

namespace pixwind {

/// Black to white is 0..255, 0..65535 (native byte order) or 0..1. Floats may lie outside 0..1.
///
/// Bit is a bilevel picture: one channel, eight pixels a byte with the leftmost in the highest bit,
/// and 1 for white. The spare bits of a row's last byte are ignored, and written as 0.
enum class SampleType { U8, U16, F32, Bit };

constexpr int sample_bits(SampleType type) {
  return type == SampleType::Bit ? 1 : 8 << static_cast<int>(type);
}

/// Rounded up.
constexpr int sample_bytes(SampleType type) {
  return (sample_bits(type) + 7) / 8;
}

/// The size and pixel format of a picture. Channels are interleaved: 1 is gray, 2 gray and alpha,
/// 3 RGB, 4 RGBA. Alpha is straight, not premultiplied.
struct Layout {
  int width = 0;
  int height = 0;
  int channels = 0;
  SampleType type = SampleType::U8;

  constexpr bool has_alpha() const { return channels % 2 == 0; }
  constexpr int colour_channels() const { return channels < 3 ? 1 : 3; }
  constexpr int pixel_bytes() const { return channels * sample_bytes(type); }

  /// The bytes that a run of pixels takes.
  constexpr std::ptrdiff_t bytes_of(std::ptrdiff_t pixels) const {
    return (pixels * channels * sample_bits(type) + 7) >> 3;
  }
  constexpr std::ptrdiff_t row_bytes() const { return bytes_of(width); }

  bool operator==(const Layout&) const = default;
};

/// Pixels in memory that someone else owns. Samples must be aligned to their own size; nothing
/// else is asked of the memory, and no byte outside a row's pixels is touched.
template <class Byte>
struct BasicView {
  using Pointer = std::conditional_t<std::is_const_v<Byte>, const void*, void*>;

  BasicView() = default;

  /// `stride` is the distance in bytes from one row to the next. It may be negative; 0 means that
  /// the rows are packed.
  BasicView(Pointer first_row, const Layout& format, std::ptrdiff_t stride = 0)
      : data(static_cast<Byte*>(first_row)),
        layout(format),
        stride_bytes(stride != 0 ? stride : format.row_bytes()) {}

  /// A writable view converts to a read-only one.
  template <class Other, class = std::enable_if_t<std::is_convertible_v<Other*, Byte*>>>
  BasicView(const BasicView<Other>& other)
      : data(other.data), layout(other.layout), stride_bytes(other.stride_bytes) {}

  Byte* row(int y) const { return data + y * stride_bytes; }

  /// The rectangle must lie inside the view. In packed bits, `x` must be a multiple of 8.
  BasicView crop(int x, int y, int width, int height) const {
    return {
        row(y) + layout.bytes_of(x), {width, height, layout.channels, layout.type}, stride_bytes};
  }

  BasicView rows(int first, int count) const { return crop(0, first, layout.width, count); }

  Byte* data = nullptr;
  Layout layout;
  std::ptrdiff_t stride_bytes = 0;
};

using ImageView = BasicView<const std::byte>;
using MutableImageView = BasicView<std::byte>;

}  // namespace pixwind
