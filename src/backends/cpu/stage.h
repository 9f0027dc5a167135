#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "backends/cpu/kernels.h"
#include "core/buffer.h"
#include "plan/segment.h"

namespace pixwind::cpu {

/// Some pixels of a step's result: a band, or a ring that holds the latest rows of a tile.
struct Rows {
  Layout layout;  ///< Of the whole picture.
  std::byte* data = nullptr;
  std::ptrdiff_t stride_bytes = 0;
  int first_column = 0;
  int first_row = 0;
  int capacity = 1;  ///< In rows; later rows reuse the memory of earlier ones.
  bool is_band = false;
  bool is_read_weighed = false;  ///< Its RGBA bytes load as each colour times alpha, and alpha.

  /// In packed bits, `x` is a multiple of 8.
  std::byte* at(int x, int y) const {
    int slot = y - first_row;
    if (slot >= capacity) slot %= capacity;
    return data + slot * stride_bytes + layout.bytes_of(x - first_column);
  }

  /// For fetching ahead: row `later` of a band that holds it, or else row `y`, which is in the
  /// cache.
  const std::byte* ahead(int x, int y, int later) const {
    return at(x, is_band && later >= first_row && later < first_row + capacity ? later : y);
  }

  int type_index() const {
    return is_read_weighed ? Kernels::kWeighedBytes : static_cast<int>(layout.type);
  }
};

class Stage;

/// Sums of some rows of a stage's input, which spare it adding them again for the rows below.
struct RunningSums {
  Span columns;
  int next_row = -1;
  Buffer sums;
};

/// The positions of `reach` before a row of `width`, and those after it.
inline std::array<Span, 2> margins(Span reach, int width) {
  return {Span{reach.begin, std::clamp(0, reach.begin, reach.end)},
          Span{std::clamp(width, reach.begin, reach.end), reach.end}};
}

/// Only outputs that reach past an edge need a padded copy of their input. This cuts `columns`,
/// which read the positions `reach` of a row of `width`, so that those go apart, in parts wide
/// enough for the fastest loops. Parts may be empty.
inline std::array<Span, 3> parts_by_edges(Span columns, Span reach, int width) {
  constexpr int kPart = 64;
  const Span inner{columns.begin + round_up(std::max(0, -reach.begin), kPart),
                   columns.end - round_up(std::max(0, reach.end - width), kPart)};
  if (inner.size() < kPart) return {columns};
  return {Span{columns.begin, inner.begin}, inner, Span{inner.end, columns.end}};
}

/// The floats to set aside for a row of `count`: whole vectors, and no multiple of 4 KiB, at which
/// rows would compete for the same cache sets.
constexpr std::size_t row_floats(std::size_t count) {
  return round_up(count, 32) + 16;
}

/// One thread's temporary memory, and its kernels. A stage may use all of it during a call.
class Scratch {
 public:
  explicit Scratch(const Kernels& loops) : kernels(loops) {}

  /// Row `y` of `in` as levels, for the positions `reach`, which may lie outside the picture.
  /// Returns the row itself if it can, and otherwise `room`, filled.
  const float* levels(const Rows& in, int y, Span reach, plan::Edge edge, float* room) const;

  /// Where to compute row `y` of `rect`: `out` itself if it holds floats. finish_row() must follow.
  float* begin_row(const Rows& out, const Rect& rect, int y);
  void finish_row(const Rows& out, const Rect& rect, int y, const float* levels) const;

  /// Writes row `y` of `rect` from sums in fixed point.
  void store_fixed(const std::int16_t* sums, const Rows& out, const Rect& rect, int y);

  /// Aligned, unset floats, valid until the next call of this or of fixed_rows().
  float* floats(std::size_t count);

  template <int kRows>
  std::array<std::int16_t*, kRows> fixed_rows(std::size_t count) {
    const std::size_t stride = row_floats(ceil_div(count, 2));
    float* memory = floats(kRows * stride);
    std::array<std::int16_t*, kRows> rows{};
    for (int r = 0; r < kRows; ++r) rows[r] = reinterpret_cast<std::int16_t*>(memory + r * stride);
    return rows;
  }

  const Kernels& kernels;
  std::vector<const std::byte*> runs;
  std::vector<Weight> weights;
  std::vector<std::byte*> planes;
  std::vector<float*> registers;
  Buffer register_memory;
  std::map<const Stage*, RunningSums>
      running_sums;  ///< The one thing that lasts from call to call.

 private:
  Buffer floats_;
  std::array<Buffer, kGroupRows> results_;
};

/// One step, ready to run on any number of threads at once.
class Stage {
 public:
  virtual ~Stage() = default;

  /// Computes `rect`, of at most kGroupRows rows. The inputs hold the regions that it reads.
  virtual void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
                   Scratch& scratch) const = 0;
};

/// What a stage is made for.
struct StageSite {
  std::span<const Layout> in;
  Layout out;
  const Kernels& kernels;
  double pixels;  ///< How many it can expect to give in all, which must repay its making.
};

/// The primitive outlives its stage.
std::unique_ptr<Stage> make_stage(const plan::Point& point, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Filter& filter, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Smooth& smooth, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Resample& resample, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Convolve& convolve, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Remap& remap, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Despeckle& despeckle, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::RotationalBlur& blur, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Warp& warp, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Gather& gather, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Rank& rank, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Threshold& threshold, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Sauvola& sauvola, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Unpack& unpack, const StageSite& site);
std::unique_ptr<Stage> make_stage(const plan::Logic& logic, const StageSite& site);

/// The stage of a primitive that needs no preparation beyond a function to call.
template <class Primitive>
std::unique_ptr<Stage> plain_stage(const Primitive& primitive,
                                   void (*function)(const Primitive&, const Rows& in,
                                                    const Rows& out, const Rect&, Scratch&)) {
  struct Plain : Stage {
    Plain(const Primitive& p, decltype(function) f) : primitive(p), compute(f) {}

    void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
             Scratch& scratch) const override {
      compute(primitive, in[0], out, rect, scratch);
    }

    const Primitive& primitive;
    decltype(function) compute;
  };
  return std::make_unique<Plain>(primitive, function);
}

}  // namespace pixwind::cpu
