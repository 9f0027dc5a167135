#include <algorithm>
#include <cstring>
#include <utility>

#include "backends/cpu/stage.h"
#include "core/bits.h"

namespace pixwind::cpu {
namespace {

// Whether the taps are the pixels of a rectangle, row by row.
bool fills(const plan::Rank& rank, const Rect& offsets) {
  const int width = offsets.x.size();
  for (int tap = 0; tap < std::ssize(rank.taps); ++tap) {
    if (rank.taps[tap].dx != offsets.x.begin + tap % width ||
        rank.taps[tap].dy != offsets.y.begin + tap / width)
      return false;
  }
  return rank.taps.size() % width == 0;
}

class RankStage : public Stage {
 public:
  explicit RankStage(const plan::Rank& rank) : rank_(rank), offsets_(rank.reach({{0, 1}, {0, 1}})) {
    for (std::size_t tap = 0; tap < rank.taps.size(); ++tap) {
      if (tap == 0 || rank.taps[tap].dy != rank.taps[tap - 1].dy) ++tapped_rows_;
    }
    constexpr std::size_t kFewestWindowTaps = 49;  // fewer are quicker to compare one by one
    if (rank.takes_extreme() || !fills(rank, offsets_)) return;
    is_large_window_ = rank.taps.size() >= kFewestWindowTaps;
    is_median_of_nine_ = rank.taps.size() == 9 && offsets_.x.size() == 3 && rank.index == 4;
  }

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    if (out.layout.type == SampleType::Bit) return run_part(in[0], out, rect, scratch);
    if (is_large_window_ && out.layout.type == SampleType::U8 &&
        scratch.kernels.window_rank != nullptr)
      return run_window(in[0], out, rect, scratch);
    const Span reach = rank_.reach(rect).x;
    for (const Span columns : parts_by_edges(rect.x, reach, in[0].layout.width)) {
      if (columns.empty()) continue;
      const Rect part{columns, rect.y};
      const Span read = rank_.reach(part).x;
      const bool is_inside = read.begin >= 0 && read.end <= in[0].layout.width;
      is_inside ? run_inside(in[0], out, part, scratch) : run_part(in[0], out, part, scratch);
    }
  }

 private:
  void run_window(const Rows& in, const Rows& out, const Rect& rect, Scratch& scratch) const {
    const Rect reach = rank_.reach(rect);
    const int rows = kGroupRows + offsets_.y.size() - 1;
    const std::size_t stride = row_floats(ceil_div(in.layout.bytes_of(reach.x.size()), 4));
    float* room =
        scratch.floats(stride * (rows + kGroupRows) + 16 * kGroupRows * offsets_.x.size());
    const auto spare_row = [&] {
      return reinterpret_cast<std::byte*>(std::exchange(room, room + stride));
    };
    // A short group reads its last row again, and writes to spare rows.
    scratch.runs.clear();
    for (int y = reach.y.begin; y < reach.y.begin + rows; ++y)
      scratch.runs.push_back(pixels(in, std::min(y, reach.y.end - 1), reach.x, spare_row()));
    std::array<std::byte*, kGroupRows> results{};
    for (int r = 0; r < kGroupRows; ++r)
      results[r] = r < rect.y.size() ? out.at(rect.x.begin, rect.y.begin + r) : spare_row();
    scratch.kernels.window_rank({scratch.runs, results, offsets_.x.size(), offsets_.y.size(),
                                 in.layout.channels, rank_.index, room},
                                rect.x.size());
  }

  void run_inside(const Rows& in, const Rows& out, const Rect& rect, Scratch& scratch) const {
    const int pixel_bytes = in.layout.pixel_bytes();
    const int count = rect.x.size() * in.layout.channels;
    const int left = rect.x.begin + offsets_.x.begin;
    const auto input_row = [&](int y) { return std::clamp(y, 0, in.layout.height - 1); };
    const auto upcoming = [&](int y) {
      const int last = input_row(y + offsets_.y.end - 1);
      return Upcoming{in.ahead(left, last, last + 2), out.ahead(rect.x.begin, y, y + 2)};
    };

    int y = rect.y.begin;
    for (; is_median_of_nine_ && in.layout.type == SampleType::U8 && y + 2 <= rect.y.end; y += 2) {
      MedianPair pair{.out = {out.at(rect.x.begin, y), out.at(rect.x.begin, y + 1)},
                      .upcoming = {upcoming(y), upcoming(y + 1)},
                      .spacing = pixel_bytes};
      for (int r = 0; r < 4; ++r) pair.in[r] = in.at(left, input_row(y + offsets_.y.begin + r));
      scratch.kernels.median_pair(pair, count);
    }
    scratch.runs.resize(rank_.taps.size());
    for (; y < rect.y.end; ++y) {
      const std::byte* row = nullptr;
      for (std::size_t tap = 0; tap < rank_.taps.size(); ++tap) {
        const auto [dx, dy] = rank_.taps[tap];
        if (tap == 0 || dy != rank_.taps[tap - 1].dy) row = in.at(left, input_row(y + dy));
        scratch.runs[tap] = row + (dx - offsets_.x.begin) * pixel_bytes;
      }
      scratch.kernels.rank[in.type_index()](
          {scratch.runs, rank_, out.at(rect.x.begin, y), upcoming(y)}, count);
    }
  }

  // For packed bits, and for outputs that reach past an edge.
  void run_part(const Rows& in, const Rows& out, const Rect& rect, Scratch& scratch) const {
    const bool packed = in.layout.type == SampleType::Bit;
    Span reach{rect.x.begin + offsets_.x.begin, rect.x.end + offsets_.x.end - 1};
    // Bits are read in whole bytes, and a shifted tap reads one more.
    const bool upright = offsets_.x == Span{0, 1};
    if (packed && !upright) reach = {reach.begin & ~7, (reach.end + 15) & ~7};
    const std::size_t stride = row_floats(ceil_div(in.layout.bytes_of(reach.size()), 4));
    float* room = scratch.floats(stride * tapped_rows_);
    scratch.runs.resize(rank_.taps.size());

    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      const std::byte* row = nullptr;
      float* free = room;
      for (std::size_t tap = 0; tap < rank_.taps.size(); ++tap) {
        const auto [dx, dy] = rank_.taps[tap];
        if (tap == 0 || dy != rank_.taps[tap - 1].dy) {
          auto* bytes = reinterpret_cast<std::byte*>(std::exchange(free, free + stride));
          row = packed ? bits(in, y + dy, rect.x, reach, bytes) : pixels(in, y + dy, reach, bytes);
        }
        const int skipped = rect.x.begin + dx - reach.begin;
        scratch.runs[tap] = row + (packed ? skipped / 8 : skipped * in.layout.pixel_bytes());
      }
      std::byte* to = out.at(rect.x.begin, y);
      const RankRun run{scratch.runs, rank_, to, {to, to}};
      if (packed) {
        scratch.kernels.rank_bits(run, rect.x.size());
        set_spare_bits(run.out, rect.x.size());
      } else {
        scratch.kernels.rank[in.type_index()](run, rect.x.size() * in.layout.channels);
      }
    }
  }

  // Each of these gives row `y` for the positions `reach`: the row itself, or `room`, filled.

  static const std::byte* pixels(const Rows& in, int y, Span reach, std::byte* room) {
    const int row = std::clamp(y, 0, in.layout.height - 1);
    const Span inside = overlap(reach, {0, in.layout.width});
    if (inside == reach) return in.at(reach.begin, row);
    const int size = in.layout.pixel_bytes();
    const auto place = [&](int x) { return room + std::ptrdiff_t{x - reach.begin} * size; };
    if (!inside.empty()) {
      std::memcpy(place(inside.begin), in.at(inside.begin, row), inside.size() * size);
    }
    for (const Span margin : margins(reach, in.layout.width)) {
      if (margin.empty()) continue;
      const std::byte* nearest = in.at(margin.begin < 0 ? 0 : in.layout.width - 1, row);
      for (int x = margin.begin; x < margin.end; ++x) std::copy_n(nearest, size, place(x));
    }
    return room;
  }

  // The input holds only the bytes that the outputs `columns` truly read.
  const std::byte* bits(const Rows& in, int y, Span columns, Span reach, std::byte* room) const {
    const int width = in.layout.width;
    const Span inside = overlap({reach.begin, columns.end + offsets_.x.end - 1}, {0, width});
    const bool has_pixels = y >= 0 && y < in.layout.height && !inside.empty();
    if (has_pixels && inside == reach) return in.at(reach.begin, y);
    std::memset(room, rank_.white_outside ? 255 : 0, in.layout.bytes_of(reach.size()));
    if (!has_pixels || columns.begin + offsets_.x.begin >= width) return room;
    std::byte* copy = room + (inside.begin - reach.begin) / 8;
    std::memcpy(copy, in.at(inside.begin, y), in.layout.bytes_of(inside.size()));
    set_spare_bits(copy, inside.size(), rank_.white_outside);
    return room;
  }

  const plan::Rank& rank_;
  const Rect offsets_;
  int tapped_rows_ = 0;
  bool is_large_window_ = false;  // whether it takes a middle one of taps that fill a rectangle
  bool is_median_of_nine_ = false;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Rank& rank, const StageSite& /*site*/) {
  return std::make_unique<RankStage>(rank);
}

}  // namespace pixwind::cpu
