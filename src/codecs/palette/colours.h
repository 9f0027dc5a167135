#pragma once

#include <array>
#include <optional>

#include "codecs/common/bytes.h"
#include "pixwind/view.h"

/// The colours of a picture, and palettes for them. Pictures here are 8-bit RGB or RGBA. The
/// arithmetic is exact or IEEE's, in a fixed order, so every machine gives the same result.
namespace pixwind::codecs {

/// With straight alpha.
using Rgba = std::array<std::uint8_t, 4>;

/// The most entries that an index of one byte can tell apart.
constexpr int kByteIndexColours = 256;

/// The most entries of any palette. The search packs an entry's number into 12 bits.
constexpr int kMostPaletteColours = 4096;

inline Rgba rgba_at(const std::uint8_t* pixel, int channels) {
  return {pixel[0], pixel[1], pixel[2], channels == 4 ? pixel[3] : std::uint8_t{255}};
}

/// Distances are taken between premultiplied colours, so that what is hardly seen hardly counts.
inline Rgba premultiplied(Rgba colour) {
  if (colour[3] == 255) return colour;
  for (int c = 0; c < 3; ++c) colour[c] = (colour[c] * colour[3] + 127) / 255;
  return colour;
}

/// The picture's colours in the order in which they first appear; nothing if it has more than
/// `most`.
std::optional<std::vector<Rgba>> distinct_colours(const ImageView& picture, int most);

/// A picture as indices of at most 256 colours.
struct IndexedPicture {
  std::vector<Rgba> colours;
  Bytes indices;  ///< Packed rows of a byte for each pixel.
};

/// Nothing if the picture has more than 256 colours.
std::optional<IndexedPicture> index_exactly(const ImageView& picture);

}  // namespace pixwind::codecs
