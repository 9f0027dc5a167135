#include "codecs/palette/colours.h"

#include <bit>

#include "codecs/palette/numbering.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

/// Numbers the picture's colours, and writes each pixel's number to `indices` unless that is null.
std::optional<std::vector<Rgba>> number_colours(const ImageView& picture, int most,
                                                std::uint8_t* indices) {
  const int channels = picture.layout.channels;
  std::vector<Rgba> colours;
  KeyNumbering numbering(most + 1);
  std::uint32_t before = 0;
  int number = -1;
  for (int y = 0; y < picture.layout.height; ++y) {
    check_cancelled();
    const std::uint8_t* pixel = as_u8(picture.row(y));
    for (int x = 0; x < picture.layout.width; ++x, pixel += channels) {
      const Rgba colour = rgba_at(pixel, channels);
      if (const auto key = std::bit_cast<std::uint32_t>(colour); key != before || number < 0) {
        before = key;
        number = numbering.number_of(key);
        if (number == most) return std::nullopt;
        if (number == std::ssize(colours)) colours.push_back(colour);
      }
      if (indices != nullptr) *indices++ = number;
    }
  }
  return colours;
}

}  // namespace

std::optional<std::vector<Rgba>> distinct_colours(const ImageView& picture, int most) {
  return number_colours(picture, most, nullptr);
}

std::optional<IndexedPicture> index_exactly(const ImageView& picture) {
  Bytes indices(std::size_t{1} * picture.layout.width * picture.layout.height);
  auto colours = number_colours(picture, kByteIndexColours, indices.data());
  if (!colours) return std::nullopt;
  return IndexedPicture{std::move(*colours), std::move(indices)};
}

}  // namespace pixwind::codecs
