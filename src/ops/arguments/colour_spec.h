#pragma once

#include <array>
#include <string_view>

#include "pixwind/view.h"

namespace pixwind::ops {

/// In levels, with straight alpha.
struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 255;

  /// The channels that its name implies: 1 for `gray50`, 4 for `#112233ff`.
  int channels = 3;

  bool is_gray() const { return red == green && green == blue; }
  bool is_opaque() const { return alpha == 255; }

  /// As a pixel of `layout`. A gray picture takes the red.
  std::array<float, 4> samples(const Layout& layout) const;
};

constexpr Colour kWhiteColour{255, 255, 255};

/// A CSS name, `gray0` to `gray100`, `none`, `#rgb` with 1, 2 or 4 digits a channel and optional
/// alpha, or `rgb()`, `rgba()`, `gray()` and `graya()`. Throws ErrorCode::Usage.
Colour parse_colour(std::string_view text);

}  // namespace pixwind::ops
