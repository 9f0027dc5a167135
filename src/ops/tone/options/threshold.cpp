#include <cmath>

#include "ops/arguments/arguments.h"
#include "ops/filter/kernel.h"
#include "ops/filter/neighbourhoods.h"
#include "ops/scans/bilevel.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

// For a result that holds only black and white.
void set_two_valued(Picture& picture, const plan::NodePtr& result) {
  if (picture.selection().none()) return;
  if (result->layout.channels == 1) {
    const bool was_colour = picture.has_folded_colours || picture.layout().channels > 1;
    set_bilevel(picture, result);
    picture.has_folded_colours = was_colour;
    return;
  }
  picture.set_computed(picture.selection().all() ? plan::levels_as(result, SampleType::U8)
                                                 : result);
}

void apply_threshold(Picture& picture, double level) {
  const Layout& layout = picture.layout();
  if (layout.channels == 1 && layout.type == SampleType::U8) {
    const int last_black = static_cast<int>(std::clamp(std::floor(level), -1.0, 255.0));
    return set_two_valued(picture, white_above(picture.node, last_black));
  }
  const auto decide = [=](Value value) { return if_less(level, value, plan::kWhite, 0); };
  if (picture.mask.is_explicit) {
    return set_two_valued(picture,
                          map_selected(picture, [&](Value value, int) { return decide(value); }));
  }
  set_two_valued(picture, plan::point(picture.node, [&](const Pixel& pixel) {
                   return Pixel(layout.has_alpha() ? layout.channels : 1, decide(luma(pixel)));
                 }));
}

Action parse_threshold(Words words) {
  const Numbers n = parse_numbers(words[0], "a value such as 50%", 5);
  const double given = in_range(n.get(0, 0), -1e9, 1e9, "the threshold");
  return each_picture([quantum = n.as_quantum(given)](Picture& picture, const Settings&) {
    apply_threshold(picture, quantum / plan::kU16PerLevel);
  });
}

// ImageMagick's form of Otsu's method, whose ties fall otherwise than Tesseract's.
int magick_otsu(std::span<const std::uint32_t> counts) {
  double total = 0;
  for (const std::uint32_t count : counts) total += count;
  double mean = 0;
  for (int k = 0; k < 256; ++k) mean += k * (counts[k] / total);
  int best = 0;
  double best_score = 0;
  double below = 0;
  double share = 0;
  double moment = 0;
  for (int k = 0; k < 255; ++k) {
    below += counts[k];
    share += counts[k] / total;
    moment += k * (counts[k] / total);
    if (below == 0 || below == total) continue;
    const double score = std::pow(mean * share - moment, 2) / (share * (1 - share));
    if (score > best_score) std::tie(best, best_score) = std::pair(k, score);
  }
  return best;
}

void auto_threshold(Picture& picture, plan::Evaluator& evaluator) {
  picture.node = evaluator.hold(picture.node);
  const plan::NodePtr gray =
      picture.layout().channels == 1
          ? picture.node
          : plan::point(picture.node, [](const Pixel& pixel) { return Pixel{luma(pixel)}; });
  const int level = magick_otsu(evaluator.tally(plan::levels_as(gray, SampleType::U8)).counts);
  picture.findings.push_back(fmt::format("-auto-threshold: white above level {}", level));
  apply_threshold(picture, level);
}

Action parse_lat(Words words) {
  const Numbers n = parse_numbers(words[0], "WIDTHxHEIGHT+OFFSET, such as 25x25-5%", 3);
  const Rect window =
      centred_window(static_cast<int>(in_range(n.get(0, 0), 0, 65535, "the width")),
                     static_cast<int>(in_range(n.get(1, 1), 0, 65535, "the height")));
  const double offset = in_range(n.get(2, 0), -1e9, 1e9, "the offset") *
                        (n.has('%') ? plan::kWhite / 100.0 : 1.0 / plan::kU16PerLevel);
  return each_picture([=](Picture& picture, const Settings& settings) {
    if (window.empty()) return;
    Kernel::check_size(window.x.size(), window.y.size(), settings.limits());
    const plan::NodePtr sums = window_sum(picture.node, window, settings.border());
    const Selection selection = picture.selection();
    // Compared as sums, which are exact.
    set_two_valued(picture, plan::point({picture.node, sums}, [&](std::span<const Pixel> in) {
                     Pixel result = in[0];
                     for (int c = 0; c < selection.count; ++c) {
                       if (!selection[c]) continue;
                       result[c] = if_less(offset * window.area(),
                                           in[0][c] * window.area() - in[1][c], plan::kWhite, 0);
                     }
                     return result;
                   }));
  });
}

}  // namespace

void declare_threshold(Options& options) {
  options.push_back({
      .name = "-threshold",
      .arguments = "VALUE",
      .summary = "Make pixels above a luma white, and the others black",
      .details =
          "VALUE is out of 65535, or a percentage. After -channel, each channel is compared\n"
          "by itself. Without alpha or -channel, the result is bilevel.",
      .differences = "Without alpha or -channel, the result of a colour picture has one channel, "
                     "until -channel or -separate asks for its three.",
      .calls =
          [] {
            return Calls{{"{percent}%", {real("percent", "The level, as a share of white")}}};
          },
      .parse = parse_threshold,
  });
  options.push_back({
      .name = "-auto-threshold",
      .arguments = "METHOD",
      .summary = "Threshold at the level that best parts the histogram",
      .details = "METHOD is OTSU. For Tesseract's form of it, see -otsu.",
      .differences = "Kapur and Triangle are refused.",
      .choices = {"OTSU"},
      .parse =
          [](Words words) {
            parse_keyword(words[0], std::array<std::string_view, 1>{"OTSU"}, "method");
            return each_picture(auto_threshold);
          },
  });
  options.push_back({
      .name = "-lat",
      .arguments = "WxH+OFFSET",
      .summary = "Threshold each sample at the mean of its window, plus an offset",
      .details = "OFFSET is out of 65535, or a percentage; for dark text it is negative, as in\n"
                 "25x25-5%. H defaults to 1.",
      .calls =
          [] {
            return Calls{
                {"{width}x{height}{+:offset_percent}%",
                 {integer("width", "Of the window, in pixels"),
                  integer("height", "Of the window, in pixels"),
                  real("offset_percent", "Added to the mean; negative for dark text", 0)}}};
          },
      .parse = parse_lat,
  });
}

}  // namespace pixwind::ops
