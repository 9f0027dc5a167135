// Canny's edge detector. Only its last step, the tracing of edges, runs on the host.

#include <numbers>

#include "core/watch.h"
#include "ops/effects/neighbours.h"
#include "ops/filter/convolution.h"
#include "ops/scans/bilevel.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

/// What the thresholds make of a pixel.
enum class Ridge : std::uint8_t { None, Weak, Strong, Edge = 255 };

// The gradient's length where no neighbour across the edge has a greater one, and else 0.
NodePtr ridges_of(const NodePtr& gray) {
  const NodePtr gradient =
      plan::point(neighbours_of(gray, {{0, 2}, {0, 2}}, {}), [](std::span<const Pixel> p) {
        const Value across = (p[1][0] - p[0][0] + (p[3][0] - p[2][0])) * 0.5;
        const Value up = (p[0][0] - p[2][0] + (p[1][0] - p[3][0])) * 0.5;
        return Pixel{plan::hypot(across, up), if_less(0, abs(across), up / across, 1e30)};
      });
  return plan::point(neighbours_of(gradient, square_around(1), {}), [](std::span<const Pixel> p) {
    const auto greater = [&](int i) { return max(p[i][0], p[8 - i][0]); };
    const Value slope = p[4][1];
    // The slopes at 22.5 and 67.5 degrees part the four directions.
    const Value rival = if_less(abs(slope), std::numbers::sqrt2 - 1, greater(3),
                                if_less(std::numbers::sqrt2 + 1, abs(slope), greater(1),
                                        if_less(slope, 0, greater(0), greater(2))));
    return Pixel{if_less(p[4][0], rival, 0, p[4][0])};
  });
}

// Makes an Edge of each Strong pixel, and of each Weak one that others join to it.
void trace_edges(const MutableImageView& view) {
  const auto at = [&](int x, int y) -> Ridge& { return reinterpret_cast<Ridge*>(view.row(y))[x]; };
  std::vector<std::pair<int, int>> open;
  const auto visit = [&](int x, int y) {
    if (x < 0 || y < 0 || x == view.layout.width || y == view.layout.height) return;
    if (at(x, y) == Ridge::None || at(x, y) == Ridge::Edge) return;
    at(x, y) = Ridge::Edge;
    open.emplace_back(x, y);
  };
  for (int y = 0; y < view.layout.height; ++y) {
    check_cancelled();
    for (int x = 0; x < view.layout.width; ++x) {
      if (at(x, y) == Ridge::Strong) visit(x, y);
      while (!open.empty()) {
        const auto [column, row] = open.back();
        open.pop_back();
        for (int i = 0; i < 9; ++i) visit(column + i % 3 - 1, row + i / 3 - 1);
      }
    }
  }
}

Action parse_canny(Words words) {
  const Numbers n = parse_numbers(words[0], "RADIUSxSIGMA+LOW%+HIGH%, such as 0x1+10%+30%", 4);
  const auto share = [&](int place, double fallback) {
    return n.values[place] ? *n.values[place] / (n.has('%') ? 100 : 1) : fallback;
  };
  return each_picture([gaussian = Gaussian::from(n), low = share(2, 0.1), high = share(3, 0.3)](
                          Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    const NodePtr ridges = evaluator.hold(
        ridges_of(with_channels(Convolution(picture, settings).blurred(gaussian), 1)));
    constexpr double kFaintest = 1e-3;  // in levels: the blur's rounding is no edge
    const double steepest = std::max<double>(evaluator.tally(ridges).most[0], 0);
    const NodePtr classes = map_samples(ridges, [&](Value length) {
      const auto code = [](Ridge ridge) { return static_cast<double>(ridge); };
      return if_less(length, std::max(high * steepest, kFaintest),
                     if_less(length, std::max(low * steepest, kFaintest), code(Ridge::None),
                             code(Ridge::Weak)),
                     code(Ridge::Strong));
    });
    const Band band =
        evaluator.fetch(plan::levels_as(classes, SampleType::U8), "tracing the edges");
    trace_edges(band.view);
    set_gray(picture, plan::levels_as(plan::input(band), SampleType::Bit), 8);
  });
}

}  // namespace

void declare_canny(Options& options) {
  options.push_back({
      .name = "-canny",
      .arguments = "RADIUSxSIGMA+LOW+HIGH",
      .summary = "Draw the edges in white on black, by Canny's method",
      .details = "An edge starts where the gradient reaches HIGH percent of the steepest, and goes "
                 "on while it\n"
                 "reaches LOW. They are 10% and 30% if left out.",
      .differences =
          "Every weak pixel that joins an edge is traced, where ImageMagick misses some.\n"
          "Without LOW and HIGH, ImageMagick finds no edge.",
      .calls =
          [] {
            return Calls{{"{radius}x{sigma}+{low_percent}%+{high_percent}%",
                          {real("sigma", "Of the blur, in pixels"),
                           real("low_percent", "Where an edge ends", 10),
                           real("high_percent", "Where an edge starts", 30),
                           real("radius", "Of the blur; 0 lets sigma decide", 0)}}};
          },
      .parse = parse_canny,
  });
}

}  // namespace pixwind::ops
