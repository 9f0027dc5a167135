#include "ops/arguments.h"
#include "ops/option.h"

namespace pixwind::ops {

void declare_quality(Options& options) {
  options.push_back({
      .name = "-quality",
      .arguments = "N",
      .kind = Kind::Setting,
      .summary = "Set the quality of a JPEG, or the compression of a PNG",
      .details =
          "N is 1 to 100; 0 means the default. For PNG, its tens digit is the compression level.",
      .parse =
          [](Words words) {
            const double given = parse_numbers(words[0], "a number from 0 to 100", 1).get(0, 0);
            const int quality = static_cast<int>(in_range(given, 0, 100, "the quality"));
            return set([quality](Settings& settings) {
              settings.files.quality = quality == 0 ? std::nullopt : std::optional(quality);
            });
          },
  });
  options.push_back({
      .name = "+quality",
      .kind = Kind::Setting,
      .summary = "Go back to the default quality",
      .parse =
          [](Words) { return set([](Settings& settings) { settings.files.quality.reset(); }); },
  });
}

}  // namespace pixwind::ops
