#pragma once

#include "codecs/encoder.h"
#include "codecs/palette/colours.h"

/// Writing a picture with a palette again, if it had one and still has few colours.
namespace pixwind::codecs {

/// A picture is held to see whether it has few colours only up to this size.
bool is_worth_holding(const WriteContext& to);

/// Whether the picture is 8-bit RGB or RGBA, of ImageMagick's palette class, and worth holding.
bool may_keep_palette(const WriteContext& to);

/// Renumbers the indices for `palette`. False, with nothing changed, if that lacks a colour.
bool renumber(IndexedPicture& picture, std::span<const Rgba> palette);

/// The picture as indices, with those of its file's palette if that still has its colours. Nothing
/// if it has more than 256, or only grays, which would be read back as one channel.
std::optional<IndexedPicture> index_as_stored(const ImageView& picture, const Origin& origin);

}  // namespace pixwind::codecs
