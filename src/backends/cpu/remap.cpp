#include <algorithm>
#include <bit>
#include <cstring>

#include "backends/cpu/shuffles.h"
#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

constexpr int kOutside = plan::Remap::kOutside;

// Pixels of 3, 6 or 12 bytes move faster with the start of their neighbour, where the next move
// writes over that.
template <int kBytes>
constexpr int kMovedBytes = std::bit_ceil(unsigned{kBytes});

/// The longest part of `all` around its middle whose positions pass the test.
template <class Test>
Span middle_run(Span all, Test passes) {
  Span run{(all.begin + all.end) / 2, (all.begin + all.end) / 2};
  if (!passes(run.begin)) return run;
  while (run.begin > all.begin && passes(run.begin - 1)) --run.begin;
  while (run.end < all.end && passes(run.end)) ++run.end;
  return run;
}

// A constant size turns each memcpy of a pixel into a move or two.
template <int kBytes>
void remap_upright(const plan::Remap& remap, const ColumnShuffles& all_shuffles, const Rows& in,
                   const Rows& out, const Rect& rect, const Kernels& kernels) {
  const auto fill = remap.fill_bytes(out.layout);
  const int* columns = remap.columns.data();

  // Mirrors and samplings are mostly shuffles. Crops and pads are mostly one run of neighbouring
  // pixels, which a single copy moves. Others are mostly pixels that have a neighbour to their
  // right.
  const auto [shuffles, shuffled] = all_shuffles.within(rect.x);
  const int middle = (rect.x.begin + rect.x.end) / 2;
  Span run = !shuffles.empty() ? shuffled : middle_run(rect.x, [&](int x) {
    return columns[x] != kOutside && columns[x] - x == columns[middle] - middle;
  });
  const bool is_one_copy = 4 * run.size() > rect.x.size();
  if (shuffles.empty() && !is_one_copy) {
    const int last = *std::max_element(columns + rect.x.begin, columns + rect.x.end);
    run = middle_run(rect.x, [&](int x) {
      return columns[x] != kOutside && columns[x] < last && x + 1 < rect.x.end;
    });
  }

  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    std::byte* to = out.at(rect.x.begin, y);
    if (remap.rows[y] == kOutside) {
      // Most rows around a small overlay are all fill. Doubling takes a few long copies.
      const int bytes = rect.x.size() * kBytes;
      std::memcpy(to, fill.data(), kBytes);
      for (int done = kBytes; done < bytes; done *= 2)
        std::memcpy(to + done, to, std::min(done, bytes - done));
      continue;
    }
    const std::byte* row = in.at(in.first_column, remap.rows[y]);
    const auto from = [=, first = in.first_column](int x) {
      return row + std::ptrdiff_t{columns[x] - first} * kBytes;
    };
    std::byte* pixel = to + (run.begin - rect.x.begin) * kBytes;
    if (!shuffles.empty()) {
      const int next = remap.rows[std::min(y + 1, out.layout.height - 1)];
      const Upcoming upcoming{in.ahead(in.first_column, remap.rows[y], next),
                              out.ahead(rect.x.begin, y, y + 1)};
      kernels.shuffle(
          {shuffles, row, to, upcoming, in.first_column * kBytes, rect.x.begin * kBytes});
    } else if (is_one_copy) {
      std::memcpy(pixel, from(run.begin), run.size() * kBytes);
    } else {
#pragma GCC unroll 8
      for (int x = run.begin; x < run.end; ++x, pixel += kBytes) {
        std::memcpy(pixel, from(x), kMovedBytes<kBytes>);
      }
    }
    for (const Span part : {Span{rect.x.begin, run.begin}, Span{run.end, rect.x.end}}) {
      pixel = to + (part.begin - rect.x.begin) * kBytes;
      for (int x = part.begin; x < part.end; ++x, pixel += kBytes) {
        std::memcpy(pixel, columns[x] == kOutside ? fill.data() : from(x), kBytes);
      }
    }
  }
}

// Turns a whole group whose rows are neighbouring columns of the input, for the outputs `columns`,
// which are inside and have a neighbour to their right. Later groups read on along the same input
// rows and write the rows below. No processor foresees so many streams, so this fetches them.
template <int kBytes>
void turn_group(const plan::Remap& remap, const Rows& in, const Rows& out, Span columns, int y) {
  constexpr int kAheadPixels = 128 / kBytes;
  const bool goes_right = remap.rows[y + 1] > remap.rows[y];
  const int first = remap.rows[goes_right ? y : y + kGroupRows - 1];
  const int later =
      std::clamp(goes_right ? first + kAheadPixels : first - kAheadPixels, 0, in.layout.width - 1);
  const std::ptrdiff_t later_offset = (later - first) * kBytes;
  const std::ptrdiff_t in_stride = in.stride_bytes;
  const std::byte* from = in.at(first, in.first_row);
  const int first_row = in.first_row;
  std::array<std::byte*, kGroupRows> to{};
  for (int r = 0; r < kGroupRows; ++r)
    to[r] = out.at(columns.begin, y + (goes_right ? r : kGroupRows - 1 - r));
  const bool has_next = out.is_band && y + 2 * kGroupRows <= out.first_row + out.capacity;
  const std::ptrdiff_t below = has_next ? kGroupRows * out.stride_bytes : 0;

  constexpr int kLinePixels = 64 / kMovedBytes<kBytes>;
  const int* rows = &remap.columns[columns.begin];
  for (std::ptrdiff_t i = 0; i < columns.size(); ++i) {
    const std::byte* pixels = from + (rows[i] - first_row) * in_stride;
    __builtin_prefetch(pixels + later_offset, 0, 2);
    if (i % kLinePixels == 0) {
#pragma GCC unroll 8
      for (int r = 0; r < kGroupRows; ++r) __builtin_prefetch(to[r] + below + i * kBytes, 0, 2);
    }
#pragma GCC unroll 8
    for (int r = 0; r < kGroupRows; ++r)
      std::memcpy(to[r] + i * kBytes, pixels + r * kBytes, kMovedBytes<kBytes>);
  }
}

// Column by column, so that the group's rows share each cache line of the input, which is a band.
template <int kBytes>
void remap_transposed(const plan::Remap& remap, const Rows& in, const Rows& out, const Rect& rect,
                      Scratch& /*scratch*/) {
  const auto fill = remap.fill_bytes(out.layout);
  const auto sources = std::span(remap.rows).subspan(rect.y.begin, rect.y.size());
  const auto [least, most] = std::ranges::minmax(sources);
  bool is_turn = sources.size() == kGroupRows && least != kOutside && most + 1 < in.layout.width;
  for (int r = 0; is_turn && r < kGroupRows; ++r)
    is_turn = std::abs(sources[r] - sources[0]) == r && most - least == kGroupRows - 1;
  Span turned{rect.x.begin, rect.x.begin};
  if (is_turn) {
    turned = middle_run(rect.x,
                        [&](int x) { return remap.columns[x] != kOutside && x + 1 < rect.x.end; });
    turn_group<kBytes>(remap, in, out, turned, rect.y.begin);
  }
  for (const Span part : {Span{rect.x.begin, turned.begin}, Span{turned.end, rect.x.end}}) {
    for (int x = part.begin; x < part.end; ++x) {
      for (int y = rect.y.begin; y < rect.y.end; ++y) {
        const bool outside = remap.columns[x] == kOutside || remap.rows[y] == kOutside;
        std::memcpy(out.at(x, y), outside ? fill.data() : in.at(remap.rows[y], remap.columns[x]),
                    kBytes);
      }
    }
  }
}

template <int kBytes>
class UprightStage : public Stage {
 public:
  UprightStage(const plan::Remap& remap, const Kernels& kernels) : remap_(remap) {
    if (kernels.shuffle != nullptr) shuffles_ = ColumnShuffles(remap.columns, kBytes);
  }

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    remap_upright<kBytes>(remap_, shuffles_, in[0], out, rect, scratch.kernels);
  }

 private:
  const plan::Remap& remap_;
  ColumnShuffles shuffles_;
};

template <int kBytes, int... kOthers>
std::unique_ptr<Stage> remap_stage(const plan::Remap& remap, const StageSite& site) {
  if constexpr (sizeof...(kOthers) > 0) {
    if (site.out.pixel_bytes() != kBytes) return remap_stage<kOthers...>(remap, site);
  }
  if (remap.transposed) return plain_stage(remap, remap_transposed<kBytes>);
  return std::make_unique<UprightStage<kBytes>>(remap, site.kernels);
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Remap& remap, const StageSite& site) {
  return remap_stage<1, 2, 3, 4, 6, 8, 12, 16>(remap, site);
}

}  // namespace pixwind::cpu
