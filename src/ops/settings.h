#pragma once

#include <optional>

#include "codecs/codecs.h"
#include "codecs/icc.h"
#include "ops/border.h"
#include "ops/colour.h"

namespace pixwind::ops {

struct FilterKind;

/// What earlier options have set for later ones.
struct Settings {
  codecs::FileSettings files;  ///< With the `-define`s and limits, which operators read too.
  const FilterKind* filter = nullptr;  ///< Null for each operator's default.
  VirtualPixel virtual_pixel;
  Colour background = kWhiteColour;
  std::optional<int> depth;
  std::optional<Resolution> density;  ///< Without a unit.
  std::optional<ResolutionUnit> units;
  codecs::IccOptions icc;
  double attenuate = 1;
  std::optional<std::uint32_t> seed;

  const Defines& defines() const { return files.defines; }
  const Limits& limits() const { return files.limits; }
  Border border() const { return make_border(virtual_pixel, background); }
};

}  // namespace pixwind::ops
