#include "ops/arguments/arguments.h"
#include "ops/filter/kernel.h"
#include "ops/filter/neighbourhoods.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

enum class Statistic { Median, Minimum, Maximum, Mean };

constexpr std::array<std::string_view, 4> kStatisticNames{"Median", "Minimum", "Maximum", "Mean"};

plan::NodePtr statistic_of(const plan::NodePtr& in, Statistic statistic, const Rect& window,
                           const Border& border) {
  if (statistic == Statistic::Median) return median(in, window, border);
  if (statistic != Statistic::Mean) {
    const Extreme which = statistic == Statistic::Minimum ? Extreme::Least : Extreme::Greatest;
    return extreme(in, which, offsets_in(window), border);
  }
  return map_samples(window_sum(in, window, border),
                     [&](plan::Value sum) { return sum / window.area(); });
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
          "TYPE is Median, Minimum, Maximum or Mean. W alone gives a square. Of an even number\n"
          "of samples, the median is the upper one.",
      .differences = "Gradient, Mode, NonPeak, RootMeanSquare and StandardDeviation are refused.",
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
      .name = "-median",
      .arguments = "WxH",
      .summary = "The same as -statistic Median",
      .calls = sides_calls,
      .parse = [](Words words) { return statistic_action(Statistic::Median, words[0]); },
  });
}

}  // namespace pixwind::ops
