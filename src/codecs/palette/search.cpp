#include <limits>

#include "codecs/palette/search.h"

#include <numeric>

namespace pixwind::codecs {

PaletteSearch::PaletteSearch(std::span<const Rgba> palette)
    : cells_((2 + kCells) * kCells * kCells * kCells) {
  std::vector<int> all(palette.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> opaque;
  std::vector<int> transparent;
  for (const int index : all) {
    entries_.push_back(lanes_of(premultiplied(palette[index])));
    if (palette[index][3] == 255) opaque.push_back(index);
    if (palette[index][3] == 0) transparent.push_back(index);
  }
  append_quads(all, all_);
  append_quads(opaque.empty() ? all : opaque, opaque_);
  append_quads(transparent.empty() ? all : transparent, transparent_);
}

void PaletteSearch::append_quads(std::span<const int> indices, std::vector<Quad>& to) const {
  for (std::size_t first = 0; first < indices.size(); first += 4) {
    Quad& quad = to.emplace_back();
    for (int lane = 0; lane < 4; ++lane) {
      const int index = indices[std::min(first + lane, indices.size() - 1)];
      quad.indices[lane] = index;
      for (int c = 0; c < 4; ++c) quad.channels[c][lane] = static_cast<float>(entries_[index][c]);
    }
  }
}

// An entry is a candidate unless another is nearer to the whole cell than it is to any part.
PaletteSearch::Cell PaletteSearch::list_candidates(Int4 colour) {
  constexpr int kSide = 1 << kCellBits;
  auto low = __builtin_convertvector(colour & -kSide, Float4);
  Float4 high = low + (kSide - 1);
  if (colour[3] == 0 || colour[3] == 255) low[3] = high[3] = static_cast<float>(colour[3]);
  const std::vector<Quad>& quads = colour[3] == 255 ? opaque_
                                   : colour[3] == 0 ? transparent_
                                                    : all_;

  const auto greater = [](Float4 a, Float4 b) { return a > b ? a : b; };
  Float4 reaches = Float4{} + std::numeric_limits<float>::max();
  gaps_.resize(quads.size());
  for (std::size_t i = 0; i < quads.size(); ++i) {
    Float4 gap{};
    Float4 reach{};
    for (int c = 0; c < 4; ++c) {
      const Float4 above = quads[i].channels[c] - high[c];
      const Float4 below = low[c] - quads[i].channels[c];
      const Float4 outside = greater(greater(above, below), Float4{});
      const Float4 farthest = greater(-above, -below);
      gap += outside * outside;
      reach += farthest * farthest;
    }
    gaps_[i] = gap;
    reaches = reach < reaches ? reach : reaches;
  }
  const float reach = std::min({reaches[0], reaches[1], reaches[2], reaches[3]});
  chosen_.resize(4 * quads.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < quads.size(); ++i) {
    for (int lane = 0; lane < 4; ++lane) {
      chosen_[count] = quads[i].indices[lane];
      count += gaps_[i][lane] <= reach ? 1 : 0;
    }
  }
  const int first = static_cast<int>(candidates_.size());
  append_quads(std::span(chosen_).first(count), candidates_);
  return {first, static_cast<int>(candidates_.size()) - first};
}

}  // namespace pixwind::codecs
