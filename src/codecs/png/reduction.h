#pragma once

#include <array>
#include "codecs/palette/numbering.h"
#include "codecs/png/encoder.h"

/// Finding the fewest bits and channels that hold a picture's pixels exactly.
namespace pixwind::codecs {

/// The ways in which a picture of 8- or 16-bit samples may be stored in less, which its rows rule
/// out one by one.
class Reductions {
 public:
  /// Those that are allowed.
  struct Kinds {
    bool to_8_bits = false;
    bool to_gray = false;
    bool without_alpha = false;  ///< If all is opaque, or one colour can stand for "transparent".
    bool to_numbers = false;     ///< To a palette, or to gray of fewer than 8 bits.
    bool needs_palette = false;  ///< Even if that is no smaller.
  };

  Reductions(const Layout& layout, const Kinds& allowed);

  void look_at(const ImageView& rows);

  /// Whether any is still possible.
  bool any() const;

  /// Whether the picture has at most 256 colours of 8 bits or, if it is gray, 16 levels.
  bool has_few_colours() const { return left_.to_numbers; }

  /// Once all rows have been seen: the picture with the bits and channels that it needs, in
  /// `storage` if it differs. `form` gets any colour that stands for "transparent".
  ImageView apply(const ImageView& picture, Bytes& storage, PngForm& form) const;

 private:
  using Pixel = std::array<std::uint16_t, 4>;  // RGBA

  template <class Sample>
  void look_at_row(const Sample* row);

  Layout layout_;
  Kinds left_;
  std::optional<Pixel> transparent_;  // the one colour of all the transparent pixels so far
  int most_colours_ = kByteIndexColours;
  KeyNumbering colours_{kByteIndexColours + 1};
};

/// An 8-bit picture with 1 to 4 channels as indices. Nothing if it has more than 256 colours.
std::optional<IndexedPicture> index_any_channels(const ImageView& picture);

}  // namespace pixwind::codecs
