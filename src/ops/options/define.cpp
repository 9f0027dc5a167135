#include "ops/option.h"

namespace pixwind::ops {

void declare_define(Options& options) {
  options.push_back({
      .name = "-define",
      .arguments = "KEY=VALUE",
      .kind = Kind::Setting,
      .summary = "Set a detail of an operator or a format",
      .details =
          "See -filter and -convolve for their keys, and docs/formats.md for those of the formats.",
      .parse =
          [](Words words) {
            const std::size_t equals = words[0].find('=');
            const std::string key = words[0].substr(0, equals);
            const std::string value =
                equals == std::string::npos ? "" : words[0].substr(equals + 1);
            if (key.empty()) fail_usage("expected KEY=VALUE");
            return set([=](Settings& settings) { settings.files.defines.set(key, value); });
          },
  });
  options.push_back({
      .name = "+define",
      .arguments = "KEY",
      .kind = Kind::Setting,
      .summary = "Remove a -define",
      .parse =
          [](Words words) {
            return set([key = words[0]](Settings& settings) { settings.files.defines.erase(key); });
          },
  });
}

}  // namespace pixwind::ops
