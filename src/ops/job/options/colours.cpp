#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Option colour_setting(std::string_view name, std::string_view summary, Colour Settings::*member) {
  return {.name = name,
          .arguments = "COLOUR",
          .kind = Kind::Setting,
          .summary = summary,
          .parse = [member](Words words) { return assign(member, parse_colour(words[0])); }};
}

}  // namespace

void declare_colours(Options& options) {
  options.push_back(colour_setting(
      "-fill", "Set the colour of text, shapes and painting, black by default", &Settings::fill));
  options.push_back(resetting("+fill", "Go back to black", &Settings::fill));
  options.push_back(
      colour_setting("-mattecolor", "Set the colour of frames", &Settings::matte_colour));
}

}  // namespace pixwind::ops
