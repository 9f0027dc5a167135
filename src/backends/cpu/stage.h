#pragma once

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

  /// In packed bits, `x` is a multiple of 8.
  std::byte* at(int x, int y) const {
    int slot = y - first_row;
    if (slot >= capacity) slot %= capacity;
    return data + slot * stride_bytes + layout.bytes_of(x - first_column);
  }

  int type_index() const { return static_cast<int>(layout.type); }
};

class Stage;

/// Sums of some rows of a stage's input, which spare it adding them again for the rows below.
struct Carry {
  Span columns;
  int next_row = -1;
  Buffer sums;
};

/// One thread's tools and temporary memory. A stage may use all of it during a call.
class Workbench {
 public:
  explicit Workbench(const Kernels& loops) : kernels(loops) {}

  /// Row `y` of `in` as levels, for the positions `reach`, which may lie outside the picture.
  /// Returns the row itself if it can, and otherwise `room`, filled.
  const float* levels(const Rows& in, int y, Span reach, plan::Edge edge, float* room) const;

  /// Where to compute row `y` of `rect`: `out` itself if it holds floats. finish_row() must follow.
  float* begin_row(const Rows& out, const Rect& rect, int y);
  void finish_row(const Rows& out, const Rect& rect, int y, const float* levels) const;

  /// Aligned, unset floats, valid until the next call.
  float* floats(std::size_t count);

  const Kernels& kernels;
  std::vector<const std::byte*> runs;
  std::vector<float> weights;
  std::vector<float*> registers;
  std::map<const Stage*, Carry> carries;  ///< The one thing that lasts from call to call.

 private:
  Buffer floats_;
  std::array<Buffer, kGroupRows> results_;
};

/// The floats to set aside for a row of `count`: whole vectors, and no multiple of 4 KiB, at which
/// rows would compete for the same cache sets.
constexpr std::size_t row_floats(std::size_t count) {
  return round_up(count, 32) + 16;
}

/// One step, ready to run on any number of threads at once.
class Stage {
 public:
  virtual ~Stage() = default;

  /// Computes `rect`, of at most kGroupRows rows. The inputs hold the regions that it reads.
  virtual void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
                   Workbench& bench) const = 0;
};

/// The primitive outlives its stage.
using InputLayouts = std::span<const Layout>;
std::unique_ptr<Stage> make_stage(const plan::Point& point, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Filter& filter, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Resample& resample, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Convolve& convolve, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Remap& remap, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Hulls& hulls, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Spin& spin, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Warp& warp, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Rank& rank, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Threshold& threshold, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Sauvola& sauvola, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Unpack& unpack, InputLayouts in);
std::unique_ptr<Stage> make_stage(const plan::Logic& logic, InputLayouts in);

/// The stage of a primitive that needs no preparation beyond a function to call.
template <class Primitive>
std::unique_ptr<Stage> plain_stage(const Primitive& primitive,
                                   void (*function)(const Primitive&, const Rows& in,
                                                    const Rows& out, const Rect&, Workbench&)) {
  struct Plain : Stage {
    Plain(const Primitive& p, decltype(function) f) : primitive(p), compute(f) {}

    void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
             Workbench& bench) const override {
      compute(primitive, in[0], out, rect, bench);
    }

    const Primitive& primitive;
    decltype(function) compute;
  };
  return std::make_unique<Plain>(primitive, function);
}

}  // namespace pixwind::cpu
