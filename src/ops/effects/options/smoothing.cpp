// The filters that smooth a picture and keep its edges.

#include <cmath>

#include "core/parallel.h"
#include "ops/distort/sampling.h"
#include "ops/effects/neighbours.h"
#include "ops/filter/gaussian.h"
#include "ops/filter/neighbourhoods.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

// The weight of the neighbour number `index`. It must be positive for the pixel itself.
using NeighbourWeight = std::function<Value(const Pixel& own, const Pixel& neighbour, int index)>;

// The weighted mean of each pixel's neighbours. With `by_alpha`, colours count as much as they
// show.
NodePtr weighted_mean(const Picture& picture, const Rect& offsets, const Settings& settings,
                      bool by_alpha, const NeighbourWeight& weight_of) {
  const int middle = -offsets.y.begin * offsets.x.size() - offsets.x.begin;
  const int colours = picture.layout().colour_channels();
  by_alpha = by_alpha && picture.layout().has_alpha();
  return plan::point(
      neighbours_of(picture.node, offsets, settings.border()), [&](std::span<const Pixel> in) {
        Pixel sums(in[0].size());
        Value total = 0;
        for (int i = 0; i < std::ssize(in); ++i) {
          const Value weight = weight_of(in[middle], in[i], i);
          for (int c = 0; c < std::ssize(sums); ++c) {
            sums[c] =
                fma(by_alpha && c < colours ? weight * in[i].back() : weight, in[i][c], sums[c]);
          }
          total = total + weight;
        }
        for (int c = 0; c < std::ssize(sums); ++c) {
          const Value divisor = by_alpha && c < colours ? sums.back() : total;
          sums[c] = if_less(0, divisor, sums[c] / divisor, in[middle][c]);
        }
        return sums;
      });
}

// A mean of the 5 × 5 neighbours that look alike. The figures are ImageMagick's.
void enhance(Picture& picture, const Settings& settings) {
  constexpr std::array<std::array<double, 3>, 3> kWeights{{{80, 40, 10}, {40, 20, 8}, {10, 8, 5}}};
  constexpr double kFarthest = 0.069 * plan::kWhite * plan::kWhite;
  picture.set_computed(weighted_mean(
      picture, square_around(2), settings, false, [&](const Pixel& a, const Pixel& b, int i) {
        Value distance = 0;
        const auto add = [&](std::size_t c, double base, double slope) {
          distance = fma(fma(a[c] + b[c], slope / (2 * plan::kWhite), base),
                         (a[c] - b[c]) * (a[c] - b[c]), distance);
        };
        const std::size_t step = a.size() < 3 ? 0 : 1;
        add(0, 4, 1);
        add(step, 7, -1);
        add(2 * step, 5, -1);
        if (a.size() % 2 == 0) add(a.size() - 1, 5, -1);
        return if_less(distance, kFarthest, kWeights[std::abs(i / 5 - 2)][std::abs(i % 5 - 2)], 0);
      }));
}

// The Gaussian of the distance to the neighbour number `index`.
double nearness(const Gaussian& gaussian, const Rect& offsets, int index) {
  const int row = index / offsets.x.size();
  return gaussian.at(offsets.x.begin + index % offsets.x.size()) *
         gaussian.at(offsets.y.begin + row);
}

Value whole_luma(const Pixel& pixel) {
  return floor(clamp(luma(pixel), 0, plan::kWhite) + 0.5);
}

Action parse_bilateral_blur(Words words) {
  const Numbers n = parse_numbers(words[0], "WxH+LUMA_SIGMA+SIGMA, such as 9x9+20+3", 4);
  const double width = in_range(n.get(0, 0), 0, 4096, "the width");
  const double height = in_range(n.get(1, width), 0, 4096, "the height");
  const Rect offsets =
      centred_window(std::max(static_cast<int>(width), 1), std::max(static_cast<int>(height), 1));
  const Gaussian likeness{
      0, in_range(n.get(2, std::hypot(width, height)), 0, 1e6, "the luma's sigma")};
  const Gaussian spatial{0, in_range(n.get(3, std::hypot(width, height) / 4), 0, 1e6, "sigma")};
  const auto table = std::make_shared<std::vector<float>>(256);
  for (int gap = 0; gap < 256; ++gap) {
    // Tiny weights would make sums that only some devices keep.
    (*table)[gap] = likeness.at(gap) > 1e-12 ? static_cast<float>(likeness.at(gap)) : 0;
  }
  return each_picture([=](Picture& picture, const Settings& settings) {
    const NodePtr mean = weighted_mean(
        picture, offsets, settings, true, [&](const Pixel& own, const Pixel& other, int i) {
          const double weight = nearness(spatial, offsets, i);
          return weight > 1e-12 ? lookup(table, abs(whole_luma(other) - whole_luma(own))) * weight
                                : 0;
        });
    picture.set_computed(mix_channels(picture.selection(), mean, picture.node));
  });
}

Action parse_selective_blur(Words words) {
  const Numbers n = parse_numbers(words[0], "RADIUSxSIGMA+THRESHOLD, such as 0x2+10%", 3);
  const Gaussian gaussian = Gaussian::from(n);
  const Rect offsets = square_around(gaussian.half_width_rounded_up(1));
  const double threshold = n.get(2, 0) * plan::kWhite / (n.has('%') ? 100 : kQuantumRange);
  return each_picture([=](Picture& picture, const Settings& settings) {
    const NodePtr mean = weighted_mean(picture, offsets, settings, true,
                                       [&](const Pixel& own, const Pixel& other, int i) {
                                         return if_less(abs(luma(other) - luma(own)), threshold,
                                                        nearness(gaussian, offsets, i), 0);
                                       });
    picture.set_computed(mix_channels(picture.selection(), mean, picture.node));
  });
}

// For each pixel of `offsets`, the column and the row in its square of `side` of the first
// neighbour whose luma has come most often. No primitive counts, so this runs on the host.
void find_commonest(const ImageView& lumas, int side, const MutableImageView& offsets,
                    int threads) {
  parallel_for(offsets.layout.height, threads, [&](int y, int) {
    std::array<std::uint16_t, 256> counts{};
    for (int x = 0; x < offsets.layout.width; ++x) {
      counts.fill(0);
      int most = 0;
      int best = 0;
      for (int row = 0; row < side; ++row) {
        const std::byte* luma = lumas.row(y + row) + x;
        for (int column = 0; column < side; ++column) {
          const int count = ++counts[std::to_integer<int>(luma[column])];
          best = count > most ? row << 8 | column : best;
          most = std::max(most, count);
        }
      }
      offsets.row(y)[2 * x] = static_cast<std::byte>(best & 255);
      offsets.row(y)[2 * x + 1] = static_cast<std::byte>(best >> 8);
    }
  });
}

Action parse_paint(Words words) {
  const Gaussian size = Gaussian::from(parse_numbers(words[0], "a radius in pixels", 2), 0);
  const int radius = size.radius == 0 && size.sigma == 0 ? 1 : size.half_width_rounded_up(2);
  in_range(radius, 0, 127, "the radius");  // so that an offset is a byte
  return each_picture([=](Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    const Size own = size_of(picture);
    picture.node = evaluator.hold(picture.node);
    const NodePtr padded =
        shifted(picture.node, -radius, -radius, {own.width + 2 * radius, own.height + 2 * radius},
                settings.border());
    const Band lumas = evaluator.fetch(plan::levels_as(with_channels(padded, 1), SampleType::U8),
                                       "finding the commonest lumas");
    const Band offsets = Band::allocate({own.width, own.height, 2}, {0, own.height});
    find_commonest(lumas.view, 2 * radius + 1, offsets.view, settings.files.threads);
    const NodePtr places = plan::point(plan::input(offsets), [](const Pixel& offset) {
      const plan::Position at = position_of(offset[0]);
      return Pixel{at.x + offset[0], at.y + offset[1]};
    });
    picture.set_computed(
        mix_channels(picture.selection(), plan::gather(padded, {}, places), picture.node));
  });
}

}  // namespace

void declare_smoothing(Options& options) {
  options.push_back({
      .name = "-enhance",
      .summary = "Reduce noise by averaging the neighbours that look alike",
      .differences = "Alpha is a true mean, where ImageMagick raises it by a few levels.",
      .parse = [](Words) { return each_picture(enhance); },
  });
  options.push_back({
      .name = "-bilateral-blur",
      .arguments = "WxH+LUMA_SIGMA+SIGMA",
      .summary = "Blur among the neighbours whose luma is near",
      .details =
          "WxH is the neighbourhood, of 4096 pixels at most. LUMA_SIGMA, in levels of 255, is its\n"
          "diagonal if left out, and SIGMA, in pixels, a quarter of that.",
      .differences = "Colours count as much as they are opaque, where ImageMagick brightens them.",
      .calls =
          [] {
            return Calls{{"{width}x{width}+{luma_sigma}+{sigma}",
                          {integer("width", "Of the neighbourhood, in pixels"),
                           real("luma_sigma", "In levels of 255"), real("sigma", "In pixels")}}};
          },
      .parse = parse_bilateral_blur,
  });
  options.push_back({
      .name = "-selective-blur",
      .arguments = "RADIUSxSIGMA+THRESHOLD",
      .summary = "Blur among the neighbours whose luma is within a threshold",
      .details = "THRESHOLD is out of 65535, or a percentage. The radius may be 31 at most.",
      .calls =
          [] {
            return Calls{
                {"{radius}x{sigma}+{percent}%",
                 {real("sigma", "In pixels"), real("percent", "The threshold, as a share of white"),
                  real("radius", "How far the taps reach; 0 lets sigma decide", 0)}}};
          },
      .parse = parse_selective_blur,
  });
  options.push_back({
      .name = "-paint",
      .arguments = "RADIUS",
      .summary = "Give each pixel the commonest tone around it, as in an oil painting",
      .details = "RADIUS may be 127 at most.",
      .calls =
          [] {
            return Calls{{"{radius}", {integer("radius", "In pixels")}}};
          },
      .parse = parse_paint,
  });
}

}  // namespace pixwind::ops
