#include "codecs/png/filters.h"

#include <array>
#include <cstdlib>
#include <cstring>

namespace pixwind::codecs {
namespace {

// The compiler's own vector, which is SSE2 or NEON on every target. Deflate takes several times as
// long as this, so wider ones would not repay a dispatch.
using Lanes = std::uint8_t __attribute__((vector_size(kPngRowSlack)));

Lanes load_lanes(const std::uint8_t* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

void store_lanes(Lanes lanes, std::uint8_t* to) {
  std::memcpy(to, &lanes, sizeof lanes);
}

Lanes lesser(Lanes a, Lanes b) {
  return a < b ? a : b;
}

Lanes lane_distance(Lanes a, Lanes b) {
  return (a > b ? a : b) - lesser(a, b);
}

template <PngFilter kFilter>
Lanes predict_lanes(Lanes left, Lanes up, Lanes corner) {
  if constexpr (kFilter == PngFilter::Sub) return left;
  if constexpr (kFilter == PngFilter::Up) return up;
  if constexpr (kFilter == PngFilter::Average) return (left & up) + ((left ^ up) >> 1);
  // Paeth's predictor without leaving 8 bits. If the two steps from the corner go the same way, the
  // corner is the farthest of the three, and 255 will do for its distance.
  const Lanes to_left = lane_distance(up, corner);
  const Lanes to_up = lane_distance(left, corner);
  const auto same_way = (lesser(up, corner) == corner) == (lesser(left, corner) == corner);
  const Lanes to_corner = lane_distance(to_left, to_up) | reinterpret_cast<Lanes>(same_way);
  const Lanes nearest = lesser(to_left, to_up);
  return lesser(nearest, to_corner) == nearest ? (nearest == to_left ? left : up) : corner;
}

template <PngFilter kFilter>
void subtract_prediction(const PngRow& row, std::uint8_t* to) {
  const auto [bytes, above, size, step] = row;
  store_lanes(load_lanes(bytes) - predict_lanes<kFilter>(Lanes{}, load_lanes(above), Lanes{}), to);
  for (std::size_t i = step; i < size; i += sizeof(Lanes)) {
    const Lanes prediction = predict_lanes<kFilter>(
        load_lanes(bytes + i - step), load_lanes(above + i), load_lanes(above + i - step));
    store_lanes(load_lanes(bytes + i) - prediction, to + i);
  }
}

/// Each pixel needs the one before it, so only its own lanes count; the next store covers the rest.
template <PngFilter kFilter>
void add_prediction(const PngRow& row, std::uint8_t* to) {
  const auto [bytes, above, size, pixel_bytes] = row;
  const std::size_t step = kFilter == PngFilter::Up ? sizeof(Lanes) : pixel_bytes;
  Lanes left{};
  Lanes corner{};
  for (std::size_t i = 0; i < size; i += step) {
    const Lanes up = load_lanes(above + i);
    left = load_lanes(bytes + i) + predict_lanes<kFilter>(left, up, corner);
    store_lanes(left, to + i);
    corner = up;
  }
}

/// A vector holds a pixel of each of four rows. Each row lags a pixel behind the one above, which
/// has then just made the pixel that it needs.
void undo_four_rows(const FilteredPngRows& rows, std::uint8_t* to, std::size_t stride) {
  using Words = std::uint32_t __attribute__((vector_size(sizeof(Lanes))));
  const auto step = static_cast<std::ptrdiff_t>(rows.pixel_bytes);
  const auto size = static_cast<std::ptrdiff_t>(rows.size);
  const std::uint8_t* const from = rows.bytes + 1;
  const Words filters{rows.bytes[0], rows.bytes[size + 1], rows.bytes[2 * (size + 1)],
                      rows.bytes[3 * (size + 1)]};
  const auto rows_with = [&](PngFilter filter) {
    return reinterpret_cast<Lanes>(filters == static_cast<std::uint32_t>(filter));
  };
  const Lanes sub = rows_with(PngFilter::Sub);
  const Lanes straight = rows_with(PngFilter::Up);
  const Lanes average = rows_with(PngFilter::Average);
  const Lanes paeth = rows_with(PngFilter::Paeth);

  Lanes left{};
  Lanes corner{};
  // Pixels outside a row are 0, and so is what they make before it.
  const auto advance = [&](std::ptrdiff_t x, auto is_inside) {
    const auto load = [&](const std::uint8_t* row, int lag) {
      std::uint32_t word = 0;
      if (is_inside(x - lag * step)) std::memcpy(&word, row + x - lag * step, sizeof word);
      return word;
    };
    const Words stored{load(from, 0), load(from + size + 1, 1), load(from + 2 * (size + 1), 2),
                       load(from + 3 * (size + 1), 3)};
    const auto up = reinterpret_cast<Lanes>(
        __builtin_shufflevector(reinterpret_cast<Words>(left), Words{}, 4, 0, 1, 2) |
        Words{load(to - stride, 0)});
    left = reinterpret_cast<Lanes>(stored) +
           ((left & sub) | (up & straight) |
            (predict_lanes<PngFilter::Average>(left, up, corner) & average)) +
           (predict_lanes<PngFilter::Paeth>(left, up, corner) & paeth);
    corner = up;
#pragma GCC unroll 4
    for (int lag = 0; lag < 4; ++lag) {
      const std::uint32_t word = reinterpret_cast<Words>(left)[lag];
      if (is_inside(x - lag * step)) std::memcpy(to + lag * stride + x - lag * step, &word, 4);
    }
  };
  const auto checked = [&](std::ptrdiff_t x) { return x >= 0 && x < size; };
  std::ptrdiff_t x = 0;
  for (; x < 3 * step; x += step) advance(x, checked);
  for (; x < size; x += step) advance(x, [](std::ptrdiff_t) { return true; });
  for (; x < size + 3 * step; x += step) advance(x, checked);
}

void copy_png_row(const PngRow& row, std::uint8_t* to) {
  std::memcpy(to, row.bytes, row.size);
}

}  // namespace

void apply_png_filter(PngFilter filter, const PngRow& row, std::uint8_t* to) {
  constexpr std::array kFilters = {
      copy_png_row, subtract_prediction<PngFilter::Sub>, subtract_prediction<PngFilter::Up>,
      subtract_prediction<PngFilter::Average>, subtract_prediction<PngFilter::Paeth>};
  kFilters[static_cast<int>(filter)](row, to);
}

bool undo_png_filters(const FilteredPngRows& rows, std::uint8_t* to, std::size_t stride) {
  constexpr std::array kFilters = {
      copy_png_row, add_prediction<PngFilter::Sub>, add_prediction<PngFilter::Up>,
      add_prediction<PngFilter::Average>, add_prediction<PngFilter::Paeth>};
  const auto line = [&](int y) { return rows.bytes + y * (rows.size + 1); };
  const auto filter = [&](int y) { return static_cast<PngFilter>(*line(y)); };
  for (int y = 0; y < rows.count; ++y) {
    if (filter(y) > PngFilter::Paeth) return false;
  }
  for (int y = 0; y < rows.count;) {
    std::uint8_t* const out = to + y * stride;
    // Four rows together cost little more than one with Paeth's filter, or two with the average.
    if (filter(y) >= PngFilter::Average && y + 4 <= rows.count && rows.pixel_bytes <= 4) {
      undo_four_rows({line(y), 4, rows.size, rows.pixel_bytes}, out, stride);
      y += 4;
    } else {
      kFilters[*line(y)]({line(y) + 1, out - stride, rows.size, rows.pixel_bytes}, out);
      ++y;
    }
  }
  return true;
}

PngFilter choose_png_filter(const PngRow& row, std::uint8_t* scratch) {
  PngFilter best = PngFilter::Paeth;
  std::uint32_t least = ~std::uint32_t{0};
  // Paeth wins a tie: on a flat row all do well, and it is the safest for the rows that follow.
  for (const PngFilter filter :
       {PngFilter::Paeth, PngFilter::Up, PngFilter::Sub, PngFilter::Average}) {
    apply_png_filter(filter, row, scratch);
    std::uint32_t sum = 0;  // wraps only on rows of 32 MB, and then costs size, not correctness
    for (std::size_t i = 0; i < row.size; ++i) sum += std::abs((scratch[i] ^ 128) - 128);
    if (sum < least) {
      least = sum;
      best = filter;
    }
  }
  return best;
}

}  // namespace pixwind::codecs
