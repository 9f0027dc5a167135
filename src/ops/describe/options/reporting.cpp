#include "base/text.h"
#include "ops/describe/comparing.h"
#include "ops/describe/escapes.h"
#include "ops/files/outputs.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

constexpr std::array<std::string_view, 6> kMetricNames{"AE", "MAE", "MSE", "RMSE", "PSNR", "PAE"};

Action parse_format(Words words) {
  const Escapes checked(words[0]);
  return assign(&Settings::format, words[0]);
}

Action parse_print(Words words) {
  return [text = Escapes(words[0])](Job& job) {
    write_text("-", text.expand({job.peek(0), job.settings, job, 0, job.size()}), job);
  };
}

void compare_pair(Job& job) {
  if (job.size() > 2) fail_usage("takes two pictures, but the list has {}", job.size());
  job.merge_last(2, [&job](std::vector<Picture>& pair, const Settings& settings) {
    compare(pair[0], pair[1], settings, job.evaluator());
    return std::move(pair[0]);
  });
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
          "%[fx:], %[pixel:], %#, %k, %[type] and the statistics such as %[mean] are refused.\n"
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
  options.push_back(switching("-verbose", "Accepted in a conversion, where it prints nothing",
                              &Settings::verbose, true));
  options.back().differences =
      "There is no long description: identify and info: refuse it. See "
      "identify --json and --explain.";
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
      .name = "-compare",
      .summary = "Replace two pictures by the picture of their differences",
      .details = "%[distortion] is then their -metric, from 0 to 1.",
      .call_name = "difference",
      .parse = [](Words) { return compare_pair; },
  });
}

}  // namespace pixwind::ops
