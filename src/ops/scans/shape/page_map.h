#pragma once

#include <array>
#include <functional>
#include <span>

#include "ops/arguments/size.h"
#include "plan/graph.h"

/// Changes of a page's geometry, as maps that can be composed before any pixel is computed.
namespace pixwind::ops {

/// A place on a picture, in pixels from its corner: the first pixel's centre is (0.5, 0.5).
struct Spot {
  double x = 0;
  double y = 0;
};

using SpotMap = std::function<Spot(Spot)>;

/// A new picture's size, and the place of the old one that each of its places shows.
struct PageMap {
  /// From the simplest to the most general, which decides how pixels are computed.
  enum class Kind {
    Copy,    ///< Crops and quarter turns.
    Turn,    ///< By any angle; bilinear.
    Smooth,  ///< Any other; bicubic.
  };

  Kind kind = Kind::Copy;
  Size size;
  SpotMap source;

  /// This change, and then `next`.
  PageMap then(const PageMap& next) const;
};

PageMap crop_map(const Rect& part);
PageMap quarter_turn_map(Size from, int clockwise_degrees);
PageMap enlarging_map(Size from, int factor);

/// Turns places clockwise about the centre of a page.
SpotMap turning(Size page, double degrees);

/// A change that `forward` makes and `back` undoes. The page keeps its size, and is moved or grown
/// only as far as is needed for `content`, which are boxes on the old page, to stay on it.
PageMap map_keeping(std::span<const Rect> content, Size page, PageMap::Kind kind,
                    const SpotMap& forward, const SpotMap& back);

/// Of an 8-bit picture or of packed bits, and in the same type. `fill` lies outside the picture.
plan::NodePtr mapped(const plan::NodePtr& picture, const PageMap& map,
                     const std::array<float, 4>& fill);

}  // namespace pixwind::ops
