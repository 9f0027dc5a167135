#include "ops/border.h"

#include <algorithm>

namespace pixwind::ops {
namespace {

constexpr std::array<VirtualPixel, 13> kVirtualPixels{{
    {"Edge", Beyond::Nearest, Beyond::Nearest},
    {"Mirror", Beyond::Mirror, Beyond::Mirror},
    {"Tile", Beyond::Tile, Beyond::Tile},
    {"Black", Beyond::Fill, Beyond::Fill, Colour{0, 0, 0}},
    {"Gray", Beyond::Fill, Beyond::Fill, Colour{127.5, 127.5, 127.5}},
    {"White", Beyond::Fill, Beyond::Fill, kWhiteColour},
    {"Transparent", Beyond::Fill, Beyond::Fill, Colour{0, 0, 0, 0}, true},
    {"None", Beyond::Fill, Beyond::Fill, Colour{0, 0, 0, 0}, true},
    {"Background", Beyond::Fill, Beyond::Fill, std::nullopt, true},
    {"HorizontalTile", Beyond::Tile, Beyond::Fill},
    {"VerticalTile", Beyond::Fill, Beyond::Tile},
    {"HorizontalTileEdge", Beyond::Tile, Beyond::Nearest},
    {"VerticalTileEdge", Beyond::Nearest, Beyond::Tile},
}};

bool needs_padding(Span reach, int size, Beyond beyond) {
  return (beyond == Beyond::Tile || beyond == Beyond::Fill) &&
         (reach.begin < 0 || reach.end > size);
}

std::vector<int> padded_indices(Span reach, int size, Beyond beyond) {
  std::vector<int> indices;
  indices.reserve(reach.size());
  for (int p = reach.begin; p < reach.end; ++p) {
    const int wrapped = modulo(p, size);
    indices.push_back(wrapped == p || beyond == Beyond::Tile ? wrapped : plan::Remap::kOutside);
  }
  return indices;
}

}  // namespace

std::span<const VirtualPixel> virtual_pixel_methods() {
  return kVirtualPixels;
}

Border make_border(const VirtualPixel& method, const Colour& background) {
  return {method.x, method.y, method.fill.value_or(background)};
}

Bordered with_border(const plan::NodePtr& picture, const Rect& reach, const Border& border) {
  const Layout& layout = picture->layout;
  const plan::Edge edge = border.x == Beyond::Mirror ? plan::Edge::Mirror : plan::Edge::Clamp;
  const bool pad_x = needs_padding(reach.x, layout.width, border.x);
  const bool pad_y = needs_padding(reach.y, layout.height, border.y);
  if (!pad_x && !pad_y) return {picture, 0, 0, edge};

  const Span columns = pad_x ? reach.x : Span{0, layout.width};
  const Span rows = pad_y ? reach.y : Span{0, layout.height};
  return {plan::remap(picture, {.columns = padded_indices(columns, layout.width, border.x),
                                .rows = padded_indices(rows, layout.height, border.y),
                                .fill = border.fill.samples(layout)}),
          -columns.begin, -rows.begin, edge};
}

}  // namespace pixwind::ops
