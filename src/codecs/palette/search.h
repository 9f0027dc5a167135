#pragma once

#include <algorithm>

#include <limits>

#include "codecs/palette/colours.h"

namespace pixwind::codecs {

/// Four numbers in one SIMD register: a premultiplied colour, or one channel of four colours.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));

inline Int4 lanes_of(Rgba colour) {
  return Int4{colour[0], colour[1], colour[2], colour[3]};
}

inline Int4 clamped_to_bytes(Int4 lanes) {
  lanes = lanes < 0 ? Int4{} : lanes;
  return lanes > 255 ? Int4{} + 255 : lanes;
}

inline int squared_length(Int4 lanes) {
  const auto floats = __builtin_convertvector(lanes, Float4);
  const Float4 squares = floats * floats;
  return static_cast<int>(squares[0] + squares[1] + squares[2] + squares[3]);
}

/// Finds the entry of a palette that is nearest to a colour, exactly, by Heckbert's locally sorted
/// search: each cell of a grid lists the few entries that can be nearest to a colour inside it.
///
/// An opaque colour gets an opaque entry and a transparent one a transparent entry, if the palette
/// has any. One thread at a time uses it, since a cell's list is made when it is first needed.
class PaletteSearch {
 public:
  explicit PaletteSearch(std::span<const Rgba> palette);

  /// Premultiplied.
  Int4 entry(int index) const { return entries_[index]; }

  /// `colour` is premultiplied, from 0 to 255. Of equally near entries, the first wins.
  int nearest(Int4 colour) {
    const Int4 place = colour >> kCellBits;
    const int layer = colour[3] == 255 ? 0 : colour[3] == 0 ? 1 : 2 + place[3];
    Cell& cell = cells_[((layer * kCells + place[0]) * kCells + place[1]) * kCells + place[2]];
    if (cell.count == 0) cell = list_candidates(colour);
    const auto point = __builtin_convertvector(colour, Float4);
    Int4 best = Int4{} + std::numeric_limits<std::int32_t>::max();
    for (const Quad& quad : std::span(candidates_).subspan(cell.first, cell.count)) {
      const Float4 r = quad.channels[0] - point[0];
      const Float4 g = quad.channels[1] - point[1];
      const Float4 b = quad.channels[2] - point[2];
      const Float4 a = quad.channels[3] - point[3];
      const Float4 distances = (r * r + g * g) + (b * b + a * a);
      const Int4 keys = __builtin_convertvector(distances, Int4) << kIndexBits | quad.indices;
      best = keys < best ? keys : best;
    }
    return std::min(std::min(best[0], best[1]), std::min(best[2], best[3])) &
           ((1 << kIndexBits) - 1);
  }

 private:
  static constexpr int kCellBits = 4;
  static constexpr int kCells = 256 >> kCellBits;  // along each channel
  static constexpr int kIndexBits = 12;

  /// Four entries, channel by channel.
  struct Quad {
    Float4 channels[4];
    Int4 indices;
  };

  /// Some of candidates_.
  struct Cell {
    int first = 0;
    int count = 0;
  };

  void append_quads(std::span<const int> indices, std::vector<Quad>& to) const;
  Cell list_candidates(Int4 colour);

  std::vector<Int4> entries_;
  std::vector<Quad> all_;
  std::vector<Quad> opaque_;
  std::vector<Quad> transparent_;
  std::vector<Cell> cells_;
  std::vector<Quad> candidates_;
  std::vector<Float4> gaps_;  // these two only save allocations
  std::vector<int> chosen_;
};

}  // namespace pixwind::codecs
