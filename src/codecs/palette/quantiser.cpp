#include <bit>

#include "codecs/palette/quantiser.h"

#include <algorithm>
#include <utility>

#include "codecs/palette/search.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

// Twice as many cells lessen the error on the Kodak photographs by under 1%.
constexpr int kMostHistogramCells = 12'000;

// Rounds of k-means. Few colours have far to move, and their rounds cost little.
constexpr int kRoundsForManyColours = 2;
constexpr int kRoundsForFewColours = 8;
constexpr int kFewColours = 64;

/// A cell of the histogram, with its mean.
struct MeanColour {
  const ColourCluster* pixels;
  Int4 mean;
};

Int4 rounded_mean(const ColourCluster& cluster) {
  const double share = 1.0 / static_cast<double>(cluster.count);
  Int4 mean{};
  for (int c = 0; c < 4; ++c) {
    mean[c] = (static_cast<int>(static_cast<double>(2 * cluster.sums[c]) * share) + 1) / 2;
  }
  return mean;
}

Rgba straight_mean(const ColourCluster& cluster) {
  const auto [red, green, blue, alpha] = cluster.sums;
  if (alpha == 0) return {};
  const auto level = [alpha = alpha](std::int64_t sum) {
    return static_cast<std::uint8_t>(std::min<std::int64_t>((255 * sum + alpha / 2) / alpha, 255));
  };
  return {level(red), level(green), level(blue),
          static_cast<std::uint8_t>(rounded_mean(cluster)[3])};
}

/// The squared error of a cluster whose pixels all become their mean is a constant less this.
double merit_of(const ColourCluster& cluster) {
  double squares = 0;
  for (const std::int64_t sum : cluster.sums) {
    squares += static_cast<double>(sum) * static_cast<double>(sum);
  }
  return squares / static_cast<double>(cluster.count);
}

/// Cells that share an entry, and what a cut through their mean, across their widest channel,
/// saves.
struct ColourBox {
  explicit ColourBox(std::span<MeanColour> members) : cells(members) {
    std::array<std::int64_t, 4> sums{};
    std::array<std::int64_t, 4> squares{};
    for (const MeanColour& cell : cells) {
      whole.add(*cell.pixels);
      for (int c = 0; c < 4; ++c) {
        sums[c] += cell.pixels->count * cell.mean[c];
        squares[c] += cell.pixels->count * cell.mean[c] * cell.mean[c];
      }
    }
    const auto spread = [&](int c) {
      const auto sum = static_cast<double>(sums[c]);
      return static_cast<double>(squares[c]) - sum * sum / static_cast<double>(whole.count);
    };
    for (int c = 1; c < 4; ++c) channel = spread(c) > spread(channel) ? c : channel;
    last_below = static_cast<int>(sums[channel] / whole.count);
    std::array<ColourCluster, 2> halves;
    for (const MeanColour& cell : cells) halves[is_below(cell) ? 0 : 1].add(*cell.pixels);
    if (halves[1].count > 0) gain = merit_of(halves[0]) + merit_of(halves[1]) - merit_of(whole);
  }

  bool is_below(const MeanColour& cell) const { return cell.mean[channel] <= last_below; }

  std::span<MeanColour> cells;
  ColourCluster whole;
  int channel = 0;
  int last_below = 0;
  double gain = 0;
};

/// Transparent, opaque and translucent colours start in boxes of their own, as far as there is
/// room.
std::vector<ColourBox> first_boxes(std::span<MeanColour> cells, int most) {
  std::vector<ColourBox> boxes;
  for (const int alpha : {0, 255}) {
    if (std::ssize(boxes) + 1 == most) break;
    const auto end = std::stable_partition(
        cells.begin(), cells.end(), [&](const MeanColour& cell) { return cell.mean[3] == alpha; });
    if (end != cells.begin()) boxes.emplace_back(std::span(cells.begin(), end));
    cells = {end, cells.end()};
  }
  if (!cells.empty()) boxes.emplace_back(cells);
  return boxes;
}

std::vector<Rgba> means_of_boxes(std::span<MeanColour> cells, int most) {
  std::vector<ColourBox> boxes = first_boxes(cells, most);
  while (std::ssize(boxes) < most) {
    ColourBox& box = *std::ranges::max_element(boxes, {}, &ColourBox::gain);
    if (box.gain <= 0) break;
    const std::span<MeanColour> members = box.cells;
    const auto cut = std::partition(members.begin(), members.end(),
                                    [&](const MeanColour& cell) { return box.is_below(cell); });
    box = ColourBox({members.begin(), cut});
    boxes.emplace_back(std::span(cut, members.end()));
  }
  std::vector<Rgba> palette;
  palette.reserve(boxes.size());
  for (const ColourBox& box : boxes) palette.push_back(straight_mean(box.whole));
  return palette;
}

/// A round of k-means. Opaque and transparent entries stay so.
void move_to_means(std::span<const MeanColour> cells, std::vector<Rgba>& palette) {
  PaletteSearch search(palette);
  std::vector<ColourCluster> clusters(palette.size());
  for (const MeanColour& cell : cells) clusters[search.nearest(cell.mean)].add(*cell.pixels);
  for (std::size_t i = 0; i < palette.size(); ++i) {
    if (clusters[i].count == 0 || palette[i][3] == 0) continue;
    const bool is_opaque = palette[i][3] == 255;
    palette[i] = straight_mean(clusters[i]);
    if (is_opaque) palette[i][3] = 255;
  }
}

}  // namespace

Quantiser::Quantiser() : numbering_(kMostHistogramCells) {
  cells_.reserve(kMostHistogramCells);
}

void Quantiser::add(const ImageView& picture) {
  const auto [width, height, channels, type] = picture.layout;
  for (int y = 0; y < height; ++y) {
    check_cancelled();
    const std::uint8_t* pixel = as_u8(picture.row(y));
    for (int x = 0; x < width; ++x, pixel += channels) {
      const Rgba colour = rgba_at(pixel, channels);
      const auto [red, green, blue, alpha] = premultiplied(colour);
      count(alpha != 0 ? colour : Rgba{}, {1, {red, green, blue, alpha}});
      if (cells_.size() == kMostHistogramCells) coarsen();
    }
  }
}

inline void Quantiser::count(Rgba colour, const ColourCluster& pixels) {
  Rgba cell = colour;
  if (cell[3] != 0 && cell[3] != 255) {  // it must not join the transparent or the opaque
    cell[3] = std::max(cell[3] >> dropped_bits_ << dropped_bits_, 1);
  }
  const std::uint8_t kept = 255 << dropped_bits_;
  const auto mask = std::bit_cast<std::uint32_t>(Rgba{kept, kept, kept, 255});
  const std::size_t number = numbering_.number_of(std::bit_cast<std::uint32_t>(cell) & mask);
  if (number == cells_.size()) {
    cells_.emplace_back();
    samples_.push_back(colour);
  }
  cells_[number].add(pixels);
}

void Quantiser::coarsen() {
  while (cells_.size() == kMostHistogramCells) {
    ++dropped_bits_;
    numbering_ = KeyNumbering(kMostHistogramCells);
    const std::vector<ColourCluster> cells = cells_;
    const std::vector<Rgba> samples = std::exchange(samples_, {});
    cells_.clear();
    for (std::size_t i = 0; i < cells.size(); ++i) count(samples[i], cells[i]);
  }
}

std::vector<Rgba> Quantiser::palette(int most) const {
  most = std::min(most, kMostPaletteColours);
  if (has_at_most(most)) return samples_;
  std::vector<MeanColour> cells;
  cells.reserve(cells_.size());
  for (const ColourCluster& cell : cells_) cells.push_back({&cell, rounded_mean(cell)});
  std::vector<Rgba> palette = means_of_boxes(cells, most);
  for (int left = most <= kFewColours ? kRoundsForFewColours : kRoundsForManyColours; left > 0;
       --left) {
    check_cancelled();
    move_to_means(cells, palette);
  }
  return palette;
}

}  // namespace pixwind::codecs
