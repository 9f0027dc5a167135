#include "base/text.h"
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
    {"-noop", "", kNoEffect},
    {"-taint", "", kNoEffect},
};

Action parse_logging(Words words) {
  return [is_asked = !equal_ignoring_case(words[0], "none")](Job& job) {
    if (is_asked) job.hint(job.subject + ": pixwind keeps no log; see --explain and --trace");
  };
}

}  // namespace

void declare_ignored(Options& options) {
  for (const std::string_view name : {"-monitor", "+monitor"}) {
    options.push_back({.name = name,
                       .kind = Kind::Setting,
                       .summary = name[0] == '-' ? "Have the command show a progress bar on stderr"
                                                 : "Undo -monitor",
                       .parse = [](Words) { return [](Job&) {}; }});
  }
  for (const std::string_view name : {"-debug", "-log"}) {
    options.push_back({.name = name,
                       .arguments = "TEXT",
                       .kind = Kind::Setting,
                       .summary = "Accepted, with a warning that there is no log; see --explain",
                       .parse = parse_logging});
  }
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
