#include "codecs/common/palette.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

#include "core/watch.h"

namespace pixwind::codecs {
namespace {

using Rgba = Palette::Colour;

constexpr std::size_t kMostColours = 256;

/// Calls `visit(colour)` for each pixel in order, until it returns false.
template <class Visit>
bool visit_colours(const ImageView& picture, const Visit& visit) {
  const int channels = picture.layout.channels;
  for (int y = 0; y < picture.layout.height; ++y) {
    check_cancelled();
    const std::uint8_t* pixel = as_u8(picture.row(y));
    for (int x = 0; x < picture.layout.width; ++x, pixel += channels) {
      if (!visit(Rgba{pixel[0], pixel[1], pixel[2], channels == 4 ? pixel[3] : std::uint8_t{255}}))
        return false;
    }
  }
  return true;
}

/// Some pixels, by their number and the sums of their red, green and blue.
struct Cluster {
  double count = 0;
  std::array<double, 3> sums{};

  void add(const Cluster& other, double times = 1) {
    count += times * other.count;
    for (int c = 0; c < 3; ++c) sums[c] += times * other.sums[c];
  }

  double mean(int channel) const { return sums[channel] / count; }

  /// Their squared error, if all became their mean, is a constant less this.
  double merit() const {
    return (sums[0] * sums[0] + sums[1] * sums[1] + sums[2] * sums[2]) / count;
  }
};

// Colours that agree in their six high bits share a cell, and so get the same index.
constexpr int kColourCells = 1 << 18;

int cell_of(Rgba colour) {
  return colour[0] >> 2 << 12 | colour[1] >> 2 << 6 | colour[2] >> 2;
}

/// Cells that share a colour, with the cut across one channel that would lessen the error most.
struct ColourBox {
  ColourBox(std::span<int> members, const std::vector<Cluster>& all) : cells(members) {
    std::array<std::array<Cluster, 64>, 3> slices;
    for (const int cell : cells) {
      whole.add(all[cell]);
      for (int c = 0; c < 3; ++c) slices[c][cell >> 6 * c & 63].add(all[cell]);
    }
    for (int c = 0; c < 3; ++c) {
      Cluster below;
      Cluster above = whole;
      for (int level = 0; level < 64; ++level) {
        below.add(slices[c][level]);
        above.add(slices[c][level], -1);
        if (below.count == 0 || above.count == 0) continue;
        if (const double saved = below.merit() + above.merit() - whole.merit(); saved > gain) {
          gain = saved;
          shift = 6 * c;
          last_below = level;
        }
      }
    }
  }

  bool is_below(int cell) const { return (cell >> shift & 63) <= last_below; }

  std::span<int> cells;
  Cluster whole;
  double gain = 0;
  int shift = 0;
  int last_below = 0;
};

/// Adds colours until there are kMostColours, and returns the index for each cell.
Bytes merge_cells(const std::vector<Cluster>& cells, std::vector<Rgba>& colours) {
  std::vector<int> used;
  for (int cell = 0; cell < kColourCells; ++cell) {
    if (cells[cell].count > 0) used.push_back(cell);
  }
  std::vector<ColourBox> boxes{{used, cells}};
  while (colours.size() + boxes.size() < kMostColours) {
    ColourBox& box = *std::ranges::max_element(boxes, {}, &ColourBox::gain);
    if (box.gain == 0) break;
    const std::span<int> members = box.cells;
    const auto cut = std::partition(members.begin(), members.end(),
                                    [&](int cell) { return box.is_below(cell); });
    box = {{members.begin(), cut}, cells};
    boxes.push_back({{cut, members.end()}, cells});
  }
  Bytes index_of_cell(kColourCells);
  for (const ColourBox& box : boxes) {
    for (const int cell : box.cells) index_of_cell[cell] = colours.size();
    const auto level = [&](int c) {
      return static_cast<std::uint8_t>(std::lround(box.whole.mean(c)));
    };
    colours.push_back({level(0), level(1), level(2), 255});
  }
  return index_of_cell;
}

}  // namespace

std::optional<IndexedPicture> index_exactly(const ImageView& picture) {
  IndexedPicture result;
  result.indices.reserve(std::size_t{1} * picture.layout.width * picture.layout.height);
  std::unordered_map<std::uint32_t, std::uint8_t> known;
  std::uint32_t before = 0;
  std::uint8_t index = 0;
  const bool fits = visit_colours(picture, [&](Rgba colour) {
    const auto key = std::bit_cast<std::uint32_t>(colour);
    if (known.empty() || key != before) {
      const auto [entry, is_new] = known.try_emplace(key, known.size());
      if (is_new) result.colours.push_back(colour);
      index = entry->second;
      before = key;
    }
    result.indices.push_back(index);
    return known.size() <= kMostColours;
  });
  return fits ? std::optional(std::move(result)) : std::nullopt;
}

IndexedPicture index_roughly(const MutableImageView& picture) {
  for (int y = 0; y < picture.layout.height && picture.layout.has_alpha(); ++y) {
    for (Rgba& pixel : std::span(reinterpret_cast<Rgba*>(picture.row(y)), picture.layout.width)) {
      pixel = pixel[3] < 128 ? Rgba{} : Rgba{pixel[0], pixel[1], pixel[2], 255};
    }
  }
  if (std::optional<IndexedPicture> exact = index_exactly(picture)) return std::move(*exact);

  IndexedPicture result;
  std::vector<Cluster> cells(kColourCells);
  visit_colours(picture, [&](Rgba colour) {
    if (colour[3] != 0)
      cells[cell_of(colour)].add({1, {1.0 * colour[0], 1.0 * colour[1], 1.0 * colour[2]}});
    if (colour[3] == 0 && result.colours.empty()) result.colours.push_back(colour);
    return true;
  });
  const Bytes index_of_cell = merge_cells(cells, result.colours);
  visit_colours(picture, [&](Rgba colour) {
    result.indices.push_back(colour[3] != 0 ? index_of_cell[cell_of(colour)] : 0);
    return true;
  });
  return result;
}

}  // namespace pixwind::codecs
