#include <algorithm>

#include "ops/arguments/arguments.h"
#include "ops/effects/neighbours.h"
#include "ops/filter/kernel.h"
#include "ops/filter/neighbourhoods.h"
#include "ops/job/option.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

enum class Statistic {
  Median,
  Minimum,
  Maximum,
  Mean,
  Gradient,
  NonPeak,
  RootMeanSquare,
  StandardDeviation
};

constexpr std::array<std::string_view, 8> kStatisticNames{
    "Median",   "Minimum", "Maximum",        "Mean",
    "Gradient", "NonPeak", "RootMeanSquare", "StandardDeviation"};

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

NodePtr each_pair(const NodePtr& a, const NodePtr& b, Value (*formula)(Value, Value)) {
  return plan::point({a, b}, [&](std::span<const Pixel> in) {
    Pixel out(in[0].size());
    std::ranges::transform(in[0], in[1], out.begin(), formula);
    return out;
  });
}

// The median, but where that is also the least or the greatest sample, the next other one.
NodePtr non_peak(const NodePtr& in, const Rect& window, const Border& border) {
  const NodePtr whole =
      plan::has_whole_levels(in->layout.type) ? in : plan::levels_as(in, SampleType::U16);
  std::vector<NodePtr> inputs = neighbours_of(whole, window, border);
  inputs.push_back(median(whole, window, border));
  return plan::point(inputs, [](std::span<const Pixel> p) {
    constexpr double kNone = 1000;
    Pixel out = p.back();
    Pixel above(out.size(), kNone);
    Pixel below(out.size(), -kNone);
    for (const Pixel& neighbour : p.first(p.size() - 1)) {
      for (std::size_t c = 0; c < out.size(); ++c) {
        above[c] = min(above[c], if_less(out[c], neighbour[c], neighbour[c], kNone));
        below[c] = max(below[c], if_less(neighbour[c], out[c], neighbour[c], -kNone));
      }
    }
    for (std::size_t c = 0; c < out.size(); ++c) {
      out[c] = if_less(-kNone, below[c], if_less(above[c], kNone, out[c], below[c]),
                       if_less(above[c], kNone, above[c], out[c]));
    }
    return out;
  });
}

NodePtr statistic_of(const NodePtr& in, Statistic statistic, const Rect& window,
                     const Border& border) {
  const auto mean_of = [&](const NodePtr& samples, const Border& outside) {
    return map_samples(window_sum(samples, window, outside),
                       [&](Value sum) { return sum / window.area(); });
  };
  const auto mean_square = [&] {
    Border squared = border;
    for (double* level :
         {&squared.fill.red, &squared.fill.green, &squared.fill.blue, &squared.fill.alpha})
      *level *= *level;
    return mean_of(map_samples(in, [](Value level) { return level * level; }), squared);
  };
  const auto extreme_of = [&](Extreme which) {
    return extreme(in, which, offsets_in(window), border);
  };
  switch (statistic) {
    case Statistic::Median: return median(in, window, border);
    case Statistic::Minimum: return extreme_of(Extreme::Least);
    case Statistic::Maximum: return extreme_of(Extreme::Greatest);
    case Statistic::Mean: return mean_of(in, border);
    case Statistic::Gradient:
      return each_pair(extreme_of(Extreme::Greatest), extreme_of(Extreme::Least),
                       [](Value a, Value b) { return a - b; });
    case Statistic::NonPeak: return non_peak(in, window, border);
    case Statistic::RootMeanSquare:
      return map_samples(mean_square(), [](Value square) { return sqrt(max(square, 0)); });
    case Statistic::StandardDeviation: break;
  }
  return each_pair(mean_square(), mean_of(in, border),
                   [](Value square, Value mean) { return sqrt(max(square - mean * mean, 0)); });
}

Action statistic_action(Statistic statistic, const std::string& size) {
  const Numbers n = parse_numbers(size, "WIDTHxHEIGHT, such as 3x3", 2);
  const auto side = [](double value) {
    return std::max(1, static_cast<int>(in_range(value, 0, 65535, "a side")));
  };
  const Rect window = centred_window(side(n.get(0, 0)), side(n.get(1, n.get(0, 0))));
  if (statistic == Statistic::Median) in_range(window.area(), 1, 65535, "the window's area");
  return each_picture([=](Picture& picture, const Settings& settings) {
    Kernel::check_size(window.x.size(), window.y.size(), settings.limits());
    const plan::NodePtr result = statistic_of(picture.node, statistic, window, settings.border());
    picture.set_computed(mix_channels(picture.selection(), result, picture.node));
  });
}

}  // namespace

void declare_statistic(Options& options) {
  options.push_back({
      .name = "-statistic",
      .arguments = "TYPE WxH",
      .summary = "Replace each sample by a statistic of its window",
      .details =
          "TYPE is Median, Minimum, Maximum, Mean, Gradient, NonPeak, RootMeanSquare or "
          "StandardDeviation.\n"
          "W alone gives a square. Of an even number of samples, the median is the upper one.",
      .differences = "Contrast and Mode are refused.",
      .choices = {kStatisticNames.begin(), kStatisticNames.end()},
      .calls =
          [] {
            return Calls{{"{type} {width}{x:height}",
                          {choice("type", "The statistic"), integer("width", "In pixels"),
                           if_given(integer("height", "The width if left out"))}}};
          },
      .parse =
          [](Words words) {
            const std::size_t type = parse_keyword(words[0], kStatisticNames, "statistic");
            return statistic_action(static_cast<Statistic>(type), words[1]);
          },
  });
  options.push_back({
      .name = "-noise",
      .arguments = "WxH",
      .summary = "Reduce noise; the same as -statistic NonPeak",
      .call_name = "reduce_noise",
      .calls = sides_calls,
      .parse = [](Words words) { return statistic_action(Statistic::NonPeak, words[0]); },
  });
  options.push_back({
      .name = "-median",
      .arguments = "WxH",
      .summary = "The same as -statistic Median",
      .calls = sides_calls,
      .parse = [](Words words) { return statistic_action(Statistic::Median, words[0]); },
  });
}

}  // namespace pixwind::ops
