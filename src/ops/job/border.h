#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "ops/arguments/colour_spec.h"
#include "plan/graph.h"

namespace pixwind::ops {

/// What lies beyond a picture along one axis.
enum class Beyond { Nearest, Mirror, Tile, Fill };

/// A method of `-virtual-pixel`.
struct VirtualPixel {
  std::string_view name = "Edge";
  Beyond x = Beyond::Nearest;
  Beyond y = Beyond::Nearest;
  std::optional<Colour> fill;  ///< The background colour if not given.
  bool widens = false;         ///< Whether pictures gain the fill's colour and alpha.
};

std::span<const VirtualPixel> virtual_pixel_methods();

struct Border {
  Beyond x = Beyond::Nearest;
  Beyond y = Beyond::Nearest;
  Colour fill;

  bool uses_fill() const { return x == Beyond::Fill || y == Beyond::Fill; }
};

Border make_border(const VirtualPixel& method, const Colour& background);

/// A picture whose border a filter can read by an edge rule.
struct Bordered {
  plan::NodePtr node;
  int left = 0;  ///< Where the original picture lies in `node`.
  int top = 0;
  plan::Edge edge = plan::Edge::Clamp;
};

/// Filters know the nearest and the mirrored pixel themselves. For other borders this pads the
/// picture to `reach`, the positions that will be read.
Bordered with_border(const plan::NodePtr& picture, const Rect& reach, const Border& border);

/// The same for a primitive that knows only the nearest pixel.
Bordered with_clamped_border(const plan::NodePtr& picture, const Rect& reach, const Border& border);

}  // namespace pixwind::ops
