#include "ops/job/border.h"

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

std::vector<int> padded_indices(Span reach, int size, Beyond beyond) {
  std::vector<int> indices;
  indices.reserve(reach.size());
  for (int p = reach.begin; p < reach.end; ++p) {
    if (beyond == Beyond::Fill && (p < 0 || p >= size)) {
      indices.push_back(plan::Remap::kOutside);
    } else {
      indices.push_back(beyond == Beyond::Tile ? modulo(p, size)
                                               : plan::edge_index(p, size, plan::Edge::Mirror));
    }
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
  if (border.x == Beyond::Mirror && border.y == Beyond::Mirror)
    return {picture, 0, 0, plan::Edge::Mirror};
  return with_clamped_border(picture, reach, border);
}

Bordered with_clamped_border(const plan::NodePtr& picture, const Rect& reach,
                             const Border& border) {
  const Layout& layout = picture->layout;
  const auto needs_padding = [](Span span, int size, Beyond beyond) {
    return beyond != Beyond::Nearest && (span.begin < 0 || span.end > size);
  };
  const bool pad_x = needs_padding(reach.x, layout.width, border.x);
  const bool pad_y = needs_padding(reach.y, layout.height, border.y);
  if (!pad_x && !pad_y) return {picture};

  const Span columns = pad_x ? reach.x : Span{0, layout.width};
  const Span rows = pad_y ? reach.y : Span{0, layout.height};
  return {plan::remap(picture, {.columns = padded_indices(columns, layout.width, border.x),
                                .rows = padded_indices(rows, layout.height, border.y),
                                .fill = border.fill.samples(layout)}),
          -columns.begin, -rows.begin};
}

}  // namespace pixwind::ops
