#include "codecs/png_filters.h"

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

void undo_png_filter(PngFilter filter, const PngRow& row, std::uint8_t* to) {
  constexpr std::array kFilters = {
      copy_png_row, add_prediction<PngFilter::Sub>, add_prediction<PngFilter::Up>,
      add_prediction<PngFilter::Average>, add_prediction<PngFilter::Paeth>};
  kFilters[static_cast<int>(filter)](row, to);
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
