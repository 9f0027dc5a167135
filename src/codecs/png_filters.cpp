#include "codecs/png_filters.h"

#include <algorithm>
#include <cstdlib>

namespace pixwind::codecs {
namespace {

using Byte = std::uint8_t;

Byte byte_distance(Byte a, Byte b) {
  return std::max(a, b) - std::min(a, b);
}

/// Paeth's predictor without leaving 8 bits, which doubles the lanes of a vector. If the two steps
/// from the corner go the same way, the corner is farthest and any large distance will do for it.
Byte paeth_in_bytes(Byte left, Byte up, Byte corner) {
  const Byte to_left = byte_distance(up, corner);
  const Byte to_up = byte_distance(left, corner);
  const Byte to_corner = (up >= corner) == (left >= corner) ? 255 : byte_distance(to_left, to_up);
  const Byte nearer = to_left <= to_up ? left : up;
  return std::min(to_left, to_up) <= to_corner ? nearer : corner;
}

template <class Predict>
void subtract_prediction(const PngRow& row, Byte* __restrict to, Predict predict) {
  const auto [bytes, above, size, step] = row;
  for (std::size_t i = 0; i < step; ++i) to[i] = bytes[i] - predict(0, above[i], 0);
  for (std::size_t i = step; i < size; ++i) {
    to[i] = bytes[i] - predict(bytes[i - step], above[i], above[i - step]);
  }
}

}  // namespace

void apply_png_filter(PngFilter filter, const PngRow& row, std::uint8_t* to) {
  switch (filter) {
    case PngFilter::None:
      std::copy_n(row.bytes, row.size, to);
      return;
    case PngFilter::Sub:
      return subtract_prediction(row, to, [](Byte left, Byte, Byte) { return left; });
    case PngFilter::Up:
      return subtract_prediction(row, to, [](Byte, Byte up, Byte) { return up; });
    case PngFilter::Average:
      return subtract_prediction(row, to, [](Byte left, Byte up, Byte) { return (left + up) / 2; });
    case PngFilter::Paeth:
      return subtract_prediction(row, to, [](Byte left, Byte up, Byte corner) {
        return paeth_in_bytes(left, up, corner);
      });
  }
}

PngFilter choose_png_filter(const PngRow& row, std::uint8_t* scratch) {
  PngFilter best = PngFilter::Paeth;
  std::uint32_t least = ~std::uint32_t{0};
  // Paeth wins a tie: on a flat row all do well, and it is the safest for the rows that follow.
  for (const PngFilter filter :
       {PngFilter::Paeth, PngFilter::Up, PngFilter::Sub, PngFilter::Average}) {
    apply_png_filter(filter, row, scratch);
    std::uint32_t sum = 0;  // wraps only on rows of 32 MB, and then costs size, not correctness
    for (std::size_t i = 0; i < row.size; ++i) sum += std::abs((scratch[i] ^ 128) - 128);
    if (sum < least) {
      least = sum;
      best = filter;
    }
  }
  return best;
}

}  // namespace pixwind::codecs
