#include <algorithm>
#include <bit>
#include <cstring>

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
void remap_upright(const plan::Remap& remap, const Rows& in, const Rows& out, const Rect& rect,
                   Scratch& /*scratch*/) {
  const auto fill = remap.fill_bytes(out.layout);
  const int* columns = remap.columns.data();

  // Crops and pads are mostly one run of neighbouring pixels, which a single copy moves. Mirrors
  // and samplings are mostly pixels that have a neighbour to their right, on both sides.
  const int middle = (rect.x.begin + rect.x.end) / 2;
  Span run = middle_run(rect.x, [&](int x) {
    return columns[x] != kOutside && columns[x] - x == columns[middle] - middle;
  });
  const bool is_one_copy = 4 * run.size() > rect.x.size();
  if (!is_one_copy) {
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
    if (is_one_copy) {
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

// Column by column, so that the group's rows share each cache line of the input.
template <int kBytes>
void remap_transposed(const plan::Remap& remap, const Rows& in, const Rows& out, const Rect& rect,
                      Scratch& /*scratch*/) {
  const auto fill = remap.fill_bytes(out.layout);
  const int rows = rect.y.size();
  std::array<std::byte*, kGroupRows> to{};
  std::array<int, kGroupRows> offsets{};
  for (int r = 0; r < rows; ++r) {
    const int column = remap.rows[rect.y.begin + r];
    to[r] = out.at(rect.x.begin, rect.y.begin + r);
    offsets[r] = column == kOutside ? kOutside : (column - in.first_column) * kBytes;
  }
  const auto [least, most] = std::ranges::minmax(std::span(offsets).first(rows));
  const bool all_inside = rows == kGroupRows && least != kOutside &&
                          most + kMovedBytes<kBytes> <= in.layout.row_bytes();
  const auto row_for = [&](int i) -> const std::byte* {
    const int y = remap.columns[rect.x.begin + i];
    return y == kOutside ? nullptr : in.at(in.first_column, y);
  };
  constexpr int kAhead = 16;  // input rows to prefetch
  for (int i = 0; i < rect.x.size(); ++i) {
    const std::byte* row = row_for(i);
    if (all_inside && row != nullptr && i + kAhead < rect.x.size()) {
      if (const std::byte* later = row_for(i + kAhead)) {
        __builtin_prefetch(later + least);
        __builtin_prefetch(later + most + kBytes);
      }
#pragma GCC unroll 8
      for (int r = 0; r < kGroupRows; ++r) {
        std::memcpy(to[r] + i * kBytes, row + offsets[r], kMovedBytes<kBytes>);
      }
      continue;
    }
    for (int r = 0; r < rows; ++r) {
      const bool outside = row == nullptr || offsets[r] == kOutside;
      std::memcpy(to[r] + i * kBytes, outside ? fill.data() : row + offsets[r], kBytes);
    }
  }
}

template <int... kSizes>
std::unique_ptr<Stage> remap_stage(const plan::Remap& remap, int pixel_bytes) {
  std::unique_ptr<Stage> stage;
  ((pixel_bytes == kSizes &&
    (stage =
         plain_stage(remap, remap.transposed ? remap_transposed<kSizes> : remap_upright<kSizes>))),
   ...);
  return stage;
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Remap& remap, const StageSite& site) {
  return remap_stage<1, 2, 3, 4, 6, 8, 12, 16>(remap, site.out.pixel_bytes());
}

}  // namespace pixwind::cpu
