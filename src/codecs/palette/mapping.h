#pragma once

#include "codecs/codecs.h"
#include "codecs/palette/colours.h"

/// Giving each pixel a colour of a palette.
namespace pixwind::codecs {

struct MappingOptions {
  Dither dither = Dither::Default;

  /// The share of the error that is passed on.
  double diffusion = 1;

  /// Whether the palette was chosen for this picture. A pixel then repeats its neighbour's colour
  /// where that is nearly as good, which makes the file smaller, and the default dither is a light
  /// one that goes row by row. With any other palette the default is Riemersma's, as in
  /// ImageMagick.
  bool fitted = false;

  int threads = 1;

  /// Takes `-dither` and `-define dither:diffusion-amount`.
  static MappingOptions of(const FileSettings& settings);
};

/// Replaces each pixel by a colour of `palette`. Alpha is never dithered.
void recolour(const MutableImageView& picture, std::span<const Rgba> palette,
              const MappingOptions& options);

/// Makes each pixel opaque or transparent, as GIF needs it, and then reduces the colours to 256 if
/// there are more.
IndexedPicture index_roughly(const MutableImageView& picture, MappingOptions options);

}  // namespace pixwind::codecs
