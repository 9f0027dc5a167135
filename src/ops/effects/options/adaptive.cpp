// The filters that follow the edges of the picture.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "ops/distort/sampling.h"
#include "ops/effects/neighbours.h"
#include "ops/filter/convolution.h"
#include "ops/filter/correlate.h"
#include "ops/filter/weighted_sum.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

// Light where the picture has edges.
NodePtr edge_strength(Picture picture, const Gaussian& gaussian, const Settings& settings,
                      plan::Evaluator& evaluator) {
  detect_edges(picture, gaussian.radius, settings);
  auto_level(picture, evaluator);
  picture.node = Convolution(picture, settings).blurred(gaussian);
  auto_level(picture, evaluator);
  return with_channels(picture.node, 1);
}

// The picture under a Gaussian that is cut at `half` and not scaled again. To blur, the centre
// takes what was cut. To sharpen, the Gaussian is taken from twice its own sum at the centre.
NodePtr under_cut_gaussian(const NodePtr& in, const Gaussian& gaussian, int half, bool sharpens,
                           const Border& border) {
  std::vector<double> taps;
  for (int x = -half; x <= half; ++x)
    taps.push_back(gaussian.at(x) / (gaussian.sigma * std::sqrt(2 * std::numbers::pi)));
  const double sum = std::pow(std::accumulate(taps.begin(), taps.end(), 0.0), 2);
  const double gain = sharpens ? -1 / (sum + taps[half] * taps[half]) : 1;
  return plan::point({in, correlate_both_ways(in, taps, border)}, [&](std::span<const Pixel> both) {
    Pixel out;
    for (std::size_t c = 0; c < both[0].size(); ++c)
      out.push_back(fma(both[1][c], gain, both[0][c] * (1 - gain * sum)));
    return out;
  });
}

// The kernel is widest where the edges are strongest. Every width is computed, and each pixel picks
// one.
Action parse_adaptive(bool sharpens, Words words) {
  const Gaussian gaussian = Gaussian::from(parse_numbers(words[0], "RADIUSxSIGMA, such as 0x2", 4));
  const int widest = gaussian.half_width_rounded_up(2);
  in_range(widest, 0, 200, "the radius");
  return each_picture([=](Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    if (gaussian.sigma < 1e-12) return;
    picture.node = evaluator.hold(picture.node);
    const NodePtr strength = edge_strength(picture, gaussian, settings, evaluator);
    const Border border = premultiplied_border(settings.border(), picture.layout());
    const Transform sum = [&](const NodePtr& in) {
      std::vector inputs{in};
      for (int half = 1; half <= widest; ++half)
        inputs.push_back(under_cut_gaussian(in, gaussian, half, sharpens, border));
      inputs.push_back(strength);
      return plan::point(inputs, [&](std::span<const Pixel> p) {
        const Value cut = (1 - to_unit(p.back()[0])) * (2 * widest + 1) - 0.5;
        Pixel out = p[0];
        for (int half = 1; half <= widest; ++half) {
          for (std::size_t c = 0; c < out.size(); ++c)
            out[c] = if_less(2 * (widest - half) + 1, cut, out[c], p[half][c]);
        }
        return out;
      });
    };
    picture.set_computed(WeightedSum{sum, picture.selection()}.apply(picture.node));
  });
}

/// For each position along one axis of a resized picture, the two pixels that it lies between.
struct Between {
  Between(int from, int to) : fractions(std::make_shared<std::vector<float>>()) {
    for (int p = 0; p < to; ++p) {
      const double place = (p + 0.5) * (1.0 * from / to) - 0.5;
      const int first = static_cast<int>(std::floor(place));
      for (const int k : {0, 1}) pixels[k].push_back(std::clamp(first + k, 0, from - 1));
      fractions->push_back(static_cast<float>(place - first));
    }
  }

  std::array<std::vector<int>, 2> pixels;
  std::shared_ptr<std::vector<float>> fractions;
};

// Each square of four pixels is cut into two flat triangles, along the diagonal whose ends are more
// alike.
NodePtr mesh_resized(const NodePtr& picture, Size size) {
  const Between across(picture->layout.width, size.width);
  const Between down(picture->layout.height, size.height);
  const Transform sum = [&](const NodePtr& in) {
    std::vector<NodePtr> corners(4);
    for (int i = 0; i < 4; ++i)
      corners[i] = plan::remap(in, {across.pixels[i % 2], down.pixels[i / 2]});
    return plan::point(corners, [&](std::span<const Pixel> p) {
      const plan::Position at = position_of(p[0][0]);
      const Value x = lookup(across.fractions, at.x);
      const Value y = lookup(down.fractions, at.y);
      // Either way the result is bilinear but for its term in x · y.
      const Value twist = if_less(abs(luma(p[0]) - luma(p[3])), abs(luma(p[1]) - luma(p[2])),
                                  min(x, y), max(x + y - 1, 0));
      Pixel out;
      for (std::size_t c = 0; c < p[0].size(); ++c) {
        const Value plane = fma(x, p[1][c] - p[0][c], fma(y, p[2][c] - p[0][c], p[0][c]));
        out.push_back(fma(twist, p[3][c] - p[2][c] - (p[1][c] - p[0][c]), plane));
      }
      return out;
    });
  };
  return WeightedSum{sum, ChannelMask().select(picture->layout)}.apply(picture);
}

Action parse_unfiltered_resize(bool by_mesh, Words words) {
  return each_picture(
      [=, request = SizeRequest(words[0])](Picture& picture, const Settings& settings) {
        const Size from = size_of(picture);
        const Size to = request.resolve(from, settings.limits());
        if (to == from) return;
        const auto places = [&](const plan::Position& at) {
          return Pixel{fma(at.x + 0.5, 1.0 * from.width / to.width, -0.5),
                       fma(at.y + 0.5, 1.0 * from.height / to.height, -0.5)};
        };
        picture.set_computed(by_mesh ? mesh_resized(picture.node, to)
                                     : interpolated(picture.node,
                                                    plan::generate(to.width, to.height, places),
                                                    settings.border(), settings.interpolation));
        picture.page = rescaled_page(picture.page, from, to);
      });
}

}  // namespace

void declare_adaptive(Options& options) {
  options.push_back({
      .name = "-adaptive-blur",
      .arguments = "RADIUSxSIGMA",
      .summary = "Blur by an amount that follows the edges",
      .calls = gaussian_calls,
      .parse = std::bind_front(parse_adaptive, false),
  });
  options.push_back({
      .name = "-adaptive-sharpen",
      .arguments = "RADIUSxSIGMA",
      .summary = "Sharpen most near the edges",
      .calls = gaussian_calls,
      .parse = std::bind_front(parse_adaptive, true),
  });
  options.push_back({
      .name = "-adaptive-resize",
      .arguments = "SIZE",
      .summary = "Resize by triangles that follow the edges, for small changes of size",
      .details = "SIZE is as for -resize.",
      .differences = "Colours count as much as they are opaque, where ImageMagick brightens them.",
      .parse = std::bind_front(parse_unfiltered_resize, true),
  });
  options.push_back({
      .name = "-interpolative-resize",
      .arguments = "SIZE",
      .summary = "Resize by -interpolate, without a filter",
      .details = "SIZE is as for -resize.",
      .parse = std::bind_front(parse_unfiltered_resize, false),
  });
}

}  // namespace pixwind::ops
