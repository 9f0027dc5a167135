#pragma once

#include <optional>

#include "codecs/common/packing.h"

/// Turning an 8-bit RGB or RGBA picture into indices of at most 256 colours.
namespace pixwind::codecs {

struct IndexedPicture {
  std::vector<Palette::Colour> colours;
  Bytes indices;  ///< Packed rows of a byte for each pixel.
};

/// Nothing if the picture has more colours.
std::optional<IndexedPicture> index_exactly(const ImageView& picture);

/// Makes each pixel opaque or transparent, and merges the colours if there are still too many.
/// It does not dither.
IndexedPicture index_roughly(const MutableImageView& picture);

}  // namespace pixwind::codecs
