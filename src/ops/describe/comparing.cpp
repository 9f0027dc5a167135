#include "ops/describe/comparing.h"

#include <algorithm>
#include <cmath>

#include "ops/compose/compose.h"
#include "ops/geometry/framing.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

// What ImageMagick gives for equal pictures, and scales a ratio by.
constexpr double kBestPsnr = 120;

/// Two pictures of one size, and the differences of their samples, out of 65535.
class Pair {
 public:
  Pair(const Picture& one, const Picture& other, plan::Evaluator& evaluator)
      : size{std::max(one.layout().width, other.layout().width),
             std::max(one.layout().height, other.layout().height)},
        held{evaluator.hold(one.node), evaluator.hold(other.node)},
        colours_(std::max(one.layout().colour_channels(), other.layout().colour_channels())) {
    // Alpha is a channel to compare only if both have it. It weights the colours in any case.
    const bool both = one.layout().has_alpha() && other.layout().has_alpha();
    const Selection selection = one.mask.select({1, 1, colours_ + (both ? 1 : 0)});
    for (int c = 0; c < selection.count; ++c) {
      if (selection[c]) channels.push_back(c);
    }
  }

  /// One channel, of each pixel's differences joined one by one, starting from 0.
  NodePtr reduce(const std::function<Value(Value total, Value difference)>& join) const {
    const std::vector inputs{edge_padded(held[0], size), edge_padded(held[1], size)};
    return plan::point(inputs, [&](std::span<const Pixel> in) {
      const Pixel a = weighted(in[0], held[0]);
      const Pixel b = weighted(in[1], held[1]);
      Value total = 0;
      for (const int c : channels) total = join(total, abs(a[c] - b[c]));
      return Pixel{total};
    });
  }

  Size size;
  std::array<NodePtr, 2> held;
  std::vector<int> channels;

 private:
  Pixel weighted(Pixel pixel, const NodePtr& picture) const {
    for (Value& sample : pixel) {
      sample = sample * plan::kU16PerLevel;
      if (picture->layout.type == SampleType::U16) sample = floor(sample + 0.5);  // exact again
    }
    const Value alpha = picture->layout.has_alpha() ? pixel.back() : Value(kQuantumRange);
    pixel.resize(picture->layout.colour_channels());
    pixel.resize(colours_, Value(pixel[0]));
    for (Value& colour : pixel) colour = colour * (alpha / kQuantumRange);
    pixel.push_back(alpha);
    return pixel;
  }

  int colours_;
};

// Short runs are summed in floats, which hold them to a part in 10⁷, and the runs in doubles.
double total_of(const NodePtr& picture, plan::Evaluator& evaluator) {
  constexpr int kRun = 16;
  plan::Resample runs{.starts = {0}};
  for (int x = 0; x < picture->layout.width; x += kRun) {
    runs.first.push_back(x);
    runs.starts.push_back(std::min(x + kRun, picture->layout.width));
  }
  runs.weights.assign(picture->layout.width, 1);
  const Band sums = evaluator.fetch(
      plan::stored_as(plan::resample(picture, std::move(runs)), SampleType::F32), {});
  double total = 0;
  for (int y = 0; y < sums.view.layout.height; ++y) {
    for (int x = 0; x < sums.view.layout.width; ++x) {
      total += plan::load_sample(sums.view.row(y), SampleType::F32, x);
    }
  }
  return total * plan::kWhite;
}

Comparison measure(const Pair& pair, Metric metric, const NodePtr& marks,
                   plan::Evaluator& evaluator) {
  const double pixels = 1.0 * pair.size.width * pair.size.height;
  if (metric == Metric::Ae) {
    const double count = evaluator.tally(plan::levels_as(marks, SampleType::U8)).counts[1];
    return {count, count / pixels, count > 0};
  }
  if (metric == Metric::Pae) {
    const double peak = evaluator.tally(pair.reduce(plan::max)).most[0];
    return {peak, peak / kQuantumRange, peak > 0};
  }
  const bool squares = metric != Metric::Mae;
  const NodePtr errors = pair.reduce([&](Value total, Value difference) {
    return fma(difference, squares ? difference : Value(1), total);
  });
  const double samples =
      pixels * static_cast<double>(std::max<std::size_t>(pair.channels.size(), 1));
  const double mean =
      total_of(errors, evaluator) / samples / std::pow(kQuantumRange, squares ? 2 : 1);
  if (metric == Metric::Psnr) {
    const double decibels = mean > 0 ? -10 * std::log10(mean) + 0.0 : kBestPsnr;
    return {decibels, decibels / kBestPsnr, mean > 0};
  }
  const double share = metric == Metric::Rmse ? std::sqrt(mean) : mean;
  return {share * kQuantumRange, share, mean > 0};
}

// 1 where a pixel differs. Each picture brings its own fuzz, of half a step of 16 bits at least.
NodePtr marks_of(const Pair& pair, const Settings& settings) {
  const double tolerance = std::sqrt(2.0) * std::max(settings.fuzz * plan::kU16PerLevel, 0.5);
  return pair.reduce(
      [&](Value marked, Value difference) { return if_less(tolerance, difference, 1, marked); });
}

std::string measure_text(const Comparison& result, const Settings& settings) {
  return fmt::format("{0:.{2}g} ({1:.{2}g})", result.value, result.normalised, settings.precision);
}

// What -verbose says before the measure of all channels.
std::string channel_lines(Pair pair, const Picture& picture, const Settings& settings,
                          plan::Evaluator& evaluator) {
  std::string text = fmt::format("Image: {}\n  Channel distortion: {}\n", picture.name(),
                                 kMetricNames[static_cast<int>(settings.metric)]);
  const bool is_gray = pair.held[0]->layout.channels < 3 && pair.held[1]->layout.channels < 3;
  const std::vector names =
      is_gray ? std::vector{"gray", "alpha"} : std::vector{"red", "green", "blue", "alpha"};
  for (const int channel : std::exchange(pair.channels, {})) {
    pair.channels = {channel};
    const Comparison own = measure(pair, settings.metric, marks_of(pair, settings), evaluator);
    text += fmt::format("    {}: {}\n", names[channel], measure_text(own, settings));
  }
  return text;
}

}  // namespace

Comparison compare(Picture& picture, const Picture& other, const Settings& settings,
                   plan::Evaluator& evaluator) {
  const Pair pair(picture, other, evaluator);
  const NodePtr marks = marks_of(pair, settings);
  Comparison result = measure(pair, settings.metric, marks, evaluator);
  const std::string share = fmt::format("{:.{}g}", result.normalised, settings.precision);
  result.text = measure_text(result, settings);
  if (settings.verbose) {
    result.text = fmt::format("{}    all: {}\n", channel_lines(pair, picture, settings, evaluator),
                              result.text);
  }

  const Layout rgba{.channels = 4};
  const auto high = settings.highlight.samples(rgba);
  const auto low = settings.lowlight.samples(rgba);
  const NodePtr veil = plan::point(marks, [&](const Pixel& marked) {
    Pixel colour;
    for (int c = 0; c < 4; ++c) colour.push_back(if_less(0, marked[0], high[c], low[c]));
    return colour;
  });
  const NodePtr colours = with_channels(edge_padded(pair.held[0], pair.size), 3);
  picture.set_computed(with_channels(colours, 4));
  picture.mask = {};
  picture.page = {};
  composite(picture, picture_of(veil, 8), 0, 0, settings);
  picture.properties["distortion"] = share;
  return result;
}

}  // namespace pixwind::ops
