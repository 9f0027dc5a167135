#include <algorithm>
#include <utility>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

/// Keeps the sums of each column of the window, and slides them down a row at a time.
class SauvolaStage : public Stage {
 public:
  explicit SauvolaStage(const plan::Sauvola& sauvola) : sauvola_(sauvola) {
    if (sauvola.is_narrow()) narrow_limits_ = sauvola.narrow_limits();
  }

  void run(std::span<const Rows> inputs, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    const Rows& in = inputs[0];
    const int radius = sauvola_.radius;
    const Span reach = sauvola_.reach(rect).x;
    const Span columns = plan::input_region(sauvola_, rect, in.layout).x;

    // Room for running totals of 64 bits, a row of zeros, and a row of results.
    const std::size_t length = row_floats(reach.size() + 1);
    float* room = scratch.floats(6 * length);
    auto* zeros = reinterpret_cast<std::uint8_t*>(room + 4 * length);
    auto* results = reinterpret_cast<std::uint8_t*>(room + 5 * length);
    std::fill_n(zeros, columns.size(), 0);

    RunningSums& kept = scratch.running_sums[this];
    kept.sums.reserve(2 * sizeof(std::uint32_t) * columns.size());
    auto* values = kept.sums.as<std::uint32_t>();
    auto* squares = values + columns.size();
    const auto row = [&](int y) {
      return reinterpret_cast<const std::uint8_t*>(
          in.at(columns.begin, plan::edge_index(y, in.layout.height, plan::Edge::Mirror)));
    };
    const auto slide = [&](const std::uint8_t* entering, const std::uint8_t* leaving) {
      scratch.kernels.slide(entering, leaving, values, squares, columns.size());
    };

    // Between calls the sums lack the window's top row, which the input may no longer hold.
    if (kept.columns != columns || kept.next_row != rect.y.begin) {
      std::fill_n(values, 2 * columns.size(), 0);
      for (int y = rect.y.begin - radius; y < rect.y.begin + radius; ++y) slide(row(y), zeros);
    }
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      slide(row(y + radius), y == rect.y.begin ? zeros : row(y - radius - 1));
      const std::uint8_t* own = row(y) + (rect.x.begin - columns.begin);
      const Columns sums{values, squares, columns.begin, in.layout.width};
      if (sauvola_.is_narrow()) {
        auto* totals = reinterpret_cast<std::uint32_t*>(room);
        sums.add_up(reach, totals, totals + length);
        scratch.kernels.sauvola({totals, totals + length, sauvola_.side(), sauvola_.inverse_area(),
                                 narrow_limits_.data(), own, results},
                                rect.x.size());
      } else {
        auto* totals = reinterpret_cast<std::uint64_t*>(room);
        sums.add_up(reach, totals, totals + length);
        decide_wide(totals, totals + length, own, {results, std::size_t(rect.x.size())});
      }
      scratch.kernels.threshold({.least = {128}}, reinterpret_cast<std::byte*>(results), 1,
                                out.at(rect.x.begin, y), rect.x.size());
    }
    slide(zeros, row(rect.y.end - 1 - radius));
    kept.columns = columns;
    kept.next_row = rect.y.end;
  }

 private:
  struct Columns {
    const std::uint32_t* values;
    const std::uint32_t* squares;
    int first;
    int width;  // of the picture

    // Element i of each result is the sum of the first i positions of `reach`.
    template <class Total>
    void add_up(Span reach, Total* value_totals, Total* square_totals) const {
      Total value = 0;
      Total square = 0;
      const auto add = [&](int column) {
        *value_totals++ = std::exchange(value, value + values[column]);
        *square_totals++ = std::exchange(square, square + squares[column]);
      };
      const auto mirrored = [&](int x) { return plan::edge_index(x, width, plan::Edge::Mirror); };
      int x = reach.begin;
      for (; x < 0; ++x) add(mirrored(x) - first);
      const int inside_end = std::min(reach.end, width) - first;
      int column = x - first;
#pragma GCC unroll 4
      for (; column < inside_end; ++column) add(column);
      for (x = column + first; x < reach.end; ++x) add(mirrored(x) - first);
      *value_totals = value;
      *square_totals = square;
    }
  };

  void decide_wide(const std::uint64_t* values, const std::uint64_t* squares,
                   const std::uint8_t* own, std::span<std::uint8_t> results) const {
    const int side = sauvola_.side();
    const float inverse_area = sauvola_.inverse_area();
    const std::uint64_t* limits = sauvola_.limits->data();
    for (std::size_t x = 0; x < results.size(); ++x) {
      const auto sum = static_cast<int>(values[x + side] - values[x]);
      const auto mean = static_cast<int>(static_cast<float>(sum) * inverse_area);
      results[x] = squares[x + side] - squares[x] < limits[256 * mean + own[x]] ? 255 : 0;
    }
  }

  const plan::Sauvola& sauvola_;
  std::vector<std::uint32_t> narrow_limits_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Sauvola& sauvola, const StageSite& /*site*/) {
  return std::make_unique<SauvolaStage>(sauvola);
}

}  // namespace pixwind::cpu
