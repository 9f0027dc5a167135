#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

constexpr std::string_view kNoEffect = "Accepted; it changes no pixel";

/// Settings that recipes carry along, and that steer only what pixwind refuses or never does.
constexpr struct {
  std::string_view name;
  std::string_view arguments;
  std::string_view summary;
} kHarmlessSettings[] = {
    {"-transparent-color", "COLOUR", kNoEffect},
    {"-treedepth", "DEPTH", kNoEffect},
    {"-log", "FORMAT", kNoEffect},
    {"-debug", "EVENTS", kNoEffect},
    {"-monitor", "", kNoEffect},
    {"-taint", "", kNoEffect},
};

}  // namespace

void declare_ignored(Options& options) {
  for (const auto& [name, arguments, summary] : kHarmlessSettings) {
    options.push_back({
        .name = name,
        .arguments = arguments,
        .kind = Kind::Setting,
        .summary = summary,
        .parse =
            [is_colour = arguments == "COLOUR"](Words words) {
              if (is_colour) parse_colour(words[0]);
              return [](Job&) {};
            },
    });
  }
}

}  // namespace pixwind::ops
