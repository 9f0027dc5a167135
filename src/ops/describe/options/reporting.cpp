#include <algorithm>

#include "base/text.h"
#include "ops/describe/comparing.h"
#include "ops/describe/escapes.h"
#include "ops/describe/statistics.h"
#include "ops/files/outputs.h"
#include "ops/geometry/framing.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Action parse_format(Words words) {
  const Escapes checked(words[0]);
  return assign(&Settings::format, words[0]);
}

Action parse_print(Words words) {
  return [text = Escapes(words[0])](Job& job) {
    write_text("-", text.expand(subject_at(job, 0)), job);
  };
}

void compare_pair(Job& job) {
  if (job.size() > 2) fail_usage("takes two pictures, but the list has {}", job.size());
  job.merge_last(2, [&job](std::vector<Picture>& pair, const Settings& settings) {
    compare(pair[0], pair[1], settings, job.evaluator());
    return std::move(pair[0]);
  });
}

// ImageMagick walks a tree that branches on one bit of each channel at a time.
std::uint64_t place_in_colour_tree(const ColourCount& count) {
  const Colour& colour = count.colour;
  std::uint64_t place = 0;
  for (int bit = 15; bit >= 0; --bit) {
    for (const double level : {colour.alpha, colour.blue, colour.green, colour.red}) {
      place = place << 1 | (to_sixteen_bits(level) >> bit & 1);
    }
  }
  return place;
}

void keep_unique_colours(Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
  const std::vector<ColourCount> colours = *count_colours(picture, evaluator);
  std::vector<std::pair<std::uint64_t, const Colour*>> sorted;
  sorted.reserve(colours.size());
  for (const ColourCount& count : colours)
    sorted.emplace_back(place_in_colour_tree(count), &count.colour);
  std::ranges::sort(sorted);
  const Size size = checked_size({std::ssize(colours), 1}, settings.limits());
  const Layout layout{size.width, 1, picture.layout().channels, SampleType::U16};
  const Band row = Band::allocate(layout, {0, 1});
  auto* sample = reinterpret_cast<std::uint16_t*>(row.view.row(0));
  for (const auto& [place, colour] : sorted) {
    const std::array<float, 4> levels = colour->samples(layout);
    sample =
        std::transform(levels.begin(), levels.begin() + layout.channels, sample, to_sixteen_bits);
  }
  picture.node = plan::input(row);
  picture.page = {};
}

template <class T, class V>
Option switching(std::string_view name, std::string_view summary, T Settings::*member, V value) {
  return {.name = name, .kind = Kind::Setting, .summary = summary, .parse = [=](Words) {
            return assign(member, value);
          }};
}

}  // namespace

void declare_reporting(Options& options) {
  options.push_back({
      .name = "-format",
      .arguments = "TEXT",
      .kind = Kind::Setting,
      .summary = "Choose what identify and info: print for each picture",
      .details = "TEXT may hold these escapes. To mogrify, -format is the extension of the "
                 "outputs.\n\n" +
                 Escapes::help(),
      .differences =
          "Control characters in a file's texts are printed as question marks.\n"
          "Only the header is read, unless an escape needs pixels or identify is told +ping, so "
          "damage further on goes unnoticed.\n"
          "An EXIF field of several numbers lists them all, where ImageMagick 7.1.2 repeats the "
          "first.\n"
          "The two times at the end of the default line are always 0.",
      .parse = parse_format,
  });
  options.push_back(resetting("+format", "Go back to the default line", &Settings::format));
  options.push_back({
      .name = "-print",
      .arguments = "TEXT",
      .summary = "Write text, with the escapes of -format for the first picture",
      .parse = parse_print,
  });
  options.push_back({
      .name = "-identify",
      .summary = "The same as -write info:",
      .call_name = "print_info",
      .parse = [](Words) { return [](Job& job) { write_and_keep("info:", job); }; },
  });
  options.push_back(switching("-ping", "Describe files as ImageMagick does from their headers",
                              &Settings::ping, true));
  options.push_back(
      called("no_ping", switching("+ping", "Make identify decode each file, which finds any damage",
                                  &Settings::ping, false)));
  options.push_back(
      switching("-verbose", "Make identify and info: say all, and a conversion describe its files",
                &Settings::verbose, true));
  options.back().differences =
      "A conversion's lines describe the files as they are afterwards, and have no line for "
      "reading a PDF, an SVG or a file that was replaced.\n"
      "The statistics of a CMYK picture are of its colours in sRGB.\n"
      "The long description leaves out the chromaticities, the palette, the times and the "
      "properties "
      "that name a PNG's chunks. Only common colours are called by name, there and in txt:.";
  options.push_back(switching("+verbose", "Undo -verbose", &Settings::verbose, false));
  options.push_back({
      .name = "-precision",
      .arguments = "DIGITS",
      .kind = Kind::Setting,
      .summary = "Set the significant digits of file sizes and of compare, 6 by default",
      .calls =
          [] {
            return Calls{{"{digits}", {integer("digits", "1 to 30")}}};
          },
      .parse =
          [](Words words) { return assign(&Settings::precision, parse_integer(words[0], 1, 30)); },
  });
  options.push_back({
      .name = "-metric",
      .arguments = "METRIC",
      .kind = Kind::Setting,
      .summary = "Choose what compare measures, RMSE by default",
      .details = "METRIC is one of:\n"
                 "  AE    the number of pixels that differ by more than -fuzz\n"
                 "  MAE   the mean difference of a sample, out of 65535; PAE is the largest\n"
                 "  MSE   the mean square of the differences; RMSE is its root\n"
                 "  PSNR  the peak signal-to-noise ratio in decibels; 120 for equal pictures",
      .differences =
          "compare exits with 1 exactly when the pictures differ. ImageMagick gives 1 for the PSNR "
          "of equal pictures, and 0 for any measure under a millionth.\n"
          "A gray picture is compared with all three colours of another, and the picture of the "
          "differences is always in colour.",
      .choices = {kMetricNames.begin(), kMetricNames.end()},
      .parse =
          [](Words words) {
            return assign(&Settings::metric,
                          static_cast<Metric>(parse_keyword(words[0], kMetricNames, "metric")));
          },
  });
  options.push_back({
      .name = "-unique-colors",
      .summary = "Replace the picture by a row with one pixel of each of its colours",
      .parse = [](Words) { return each_picture(keep_unique_colours); },
  });
  options.push_back({
      .name = "-compare",
      .summary = "Replace two pictures by the picture of their differences",
      .details = "%[distortion] is then their -metric, from 0 to 1.",
      .call_name = "difference",
      .parse = [](Words) { return compare_pair; },
  });
}

}  // namespace pixwind::ops
