#include <algorithm>
#include <cstring>
#include <utility>

#include "backends/cpu/stage.h"
#include "core/bits.h"

namespace pixwind::cpu {
namespace {

class RankStage : public Stage {
 public:
  explicit RankStage(const plan::Rank& rank) : rank_(rank), offsets_(rank.reach({{0, 1}, {0, 1}})) {
    for (std::size_t tap = 0; tap < rank.taps.size(); ++tap) {
      if (tap == 0 || rank.taps[tap].dy != rank.taps[tap - 1].dy) ++tapped_rows_;
    }
    constexpr int kFewestWindowTaps = 49;  // fewer are quicker to compare one by one
    const int width = offsets_.x.size();
    is_large_window_ = !rank.takes_extreme() && offsets_.area() >= kFewestWindowTaps &&
                       offsets_.area() == static_cast<double>(rank.taps.size());
    for (int tap = 0; is_large_window_ && tap < std::ssize(rank.taps); ++tap) {
      is_large_window_ = rank.taps[tap].dx == offsets_.x.begin + tap % width &&
                         rank.taps[tap].dy == offsets_.y.begin + tap / width;
    }
  }

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    if (out.layout.type == SampleType::Bit) return run_part(in[0], out, rect, scratch);
    if (is_large_window_ && out.layout.type == SampleType::U8 &&
        scratch.kernels.window_rank != nullptr)
      return run_window(in[0], out, rect, scratch);
    const auto parts = parts_by_edges(rect.x, rank_.reach(rect).x, in[0].layout.width);
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      for (const Span columns : parts) {
        if (!columns.empty()) run_part(in[0], out, {columns, {y, y + 1}}, scratch);
      }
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
      RankRun run{scratch.runs, rank_, out.at(rect.x.begin, y)};
      if (packed) {
        scratch.kernels.rank_bits(run, rect.x.size());
        set_spare_bits(run.out, rect.x.size());
      } else {
        const int last = std::clamp(y + offsets_.y.end - 1, 0, in.layout.height - 1);
        const int first = std::clamp(reach.begin, 0, in.layout.width - 1);
        run.upcoming = {in.ahead(first, last, last + 1), out.ahead(rect.x.begin, y, y + 1)};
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
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Rank& rank, const StageSite& /*site*/) {
  return std::make_unique<RankStage>(rank);
}

}  // namespace pixwind::cpu
