#include <cmath>

#include "ops/animation/timing.h"
#include "ops/arguments/arguments.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

constexpr int kMostTicks = 1'000'000;
constexpr int kMostLoops = 65535;

Delay parse_delay(std::string_view text) {
  const Numbers numbers = parse_numbers(text, "TICKS or TICKSxTICKS_PER_SECOND", 2);
  const auto rounded = [&](int place, int least, std::string_view what) {
    return static_cast<int>(std::lround(in_range(numbers.get(place, 0), least, kMostTicks, what)));
  };
  Delay delay{rounded(0, 0, "the delay")};
  if (numbers.values[1]) delay.ticks_per_second = rounded(1, 1, "the ticks of a second");
  if (numbers.has('>') || numbers.has('<')) delay.bound = numbers.has('>') ? '>' : '<';
  return delay;
}

Disposal parse_disposal(std::string_view text) {
  const bool is_number = text.size() == 1 && text[0] >= '0' && text[0] <= '3';
  return static_cast<Disposal>(is_number ? text[0] - '0'
                                         : parse_keyword(text, kDisposalNames, "disposal"));
}

template <auto kMember>
Option forgetting(std::string_view name, std::string_view summary) {
  return {.name = name, .kind = Kind::Setting, .summary = summary, .parse = [](Words) {
            return set([](Settings& settings) { (settings.animation.*kMember).reset(); });
          }};
}

}  // namespace

AnimationSettings parse_frame_property(std::string_view key, std::string_view text) {
  if (key == "delay") return {.delay = parse_delay(text)};
  if (key == "dispose") return {.disposal = parse_disposal(text)};
  return {.loops = parse_integer(text, 0, kMostLoops)};
}

void declare_delay(Options& options) {
  options.push_back({
      .name = "-delay",
      .arguments = "TICKS",
      .kind = Kind::Setting,
      .summary = "Set how long an animation shows each picture that is read later",
      .details =
          "A tick is a hundredth of a second; 1x30 is a thirtieth. 20> shortens longer delays, "
          "and\n"
          "20< lengthens shorter ones. -set delay TICKS changes the pictures now in the list.",
      .parse =
          [](Words words) {
            return [delay = parse_delay(words[0])](Job& job) {
              job.settings.animation.delay = delay;
              job.settings.animation.pictures_before_delay = job.size();
            };
          },
  });
  options.push_back(
      forgetting<&AnimationSettings::delay>("+delay", "Leave later pictures their own delays"));
  options.push_back({
      .name = "-dispose",
      .arguments = "METHOD",
      .kind = Kind::Setting,
      .summary = "Set what becomes of each frame that is read later, once it has been shown",
      .details =
          "None leaves it, Background clears its rectangle, and Previous brings back what it "
          "covered.\n-set dispose METHOD changes the pictures now in the list.",
      .choices = {kDisposalNames.begin(), kDisposalNames.end()},
      .parse =
          [](Words words) {
            return set([disposal = parse_disposal(words[0])](Settings& s) {
              s.animation.disposal = disposal;
            });
          },
  });
  options.push_back(forgetting<&AnimationSettings::disposal>(
      "+dispose", "Leave later pictures their own disposal"));
  options.push_back({
      .name = "-loop",
      .arguments = "COUNT",
      .kind = Kind::Setting,
      .summary = "Set how often an animation plays; 0 is for ever",
      .calls =
          [] {
            return Calls{{"{count}", {integer("count", "0 for ever")}}};
          },
      .parse =
          [](Words words) {
            return set([loops = parse_integer(words[0], 0, kMostLoops)](Settings& s) {
              s.animation.loops = loops;
            });
          },
  });
  options.push_back(
      forgetting<&AnimationSettings::loops>("+loop", "Leave an animation its own loop count"));
}

}  // namespace pixwind::ops
