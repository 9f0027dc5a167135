#pragma once

#include "codecs/encoder.h"
#include "codecs/palette/colours.h"

namespace pixwind::codecs {

/// What a PNG's rows hold, if that is not simply the samples of their layout.
struct PngForm {
  /// If not 0, each byte of a row is a number of this many bits: an index, or else a level of gray.
  int bits = 0;

  std::vector<Rgba> palette;
  std::vector<std::uint16_t>
      transparent;  ///< The samples of a colour that stands for "transparent".
};

/// A sink that writes a file from rows of `layout`. An interlaced picture must come all at once.
std::unique_ptr<RowSink> make_png_encoder(const WriteContext& to, const Layout& layout,
                                          const PngForm& form = {});

}  // namespace pixwind::codecs
