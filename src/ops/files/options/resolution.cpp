#include <cmath>

#include "ops/describe/description.h"
#include "ops/geometry/resizing.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Resolution parse_resolution(const std::string& text) {
  const Numbers n = parse_numbers(text, "a resolution such as 300 or 204x196", 2);
  const double x = in_range(n.get(0, 0), 1e-3, 1e7, "the resolution");
  return {x, in_range(n.get(1, x), 1e-3, 1e7, "the resolution")};
}

Action change_resolution(const std::function<void(Settings&)>& change) {
  return [change](Job& job) {
    change(job.settings);
    job.for_each(apply_resolution);
  };
}

Action parse_units(Words words) {
  const auto unit = static_cast<ResolutionUnit>(parse_keyword(words[0], kUnitNames, "unit"));
  return change_resolution([unit](Settings& s) { s.units = unit; });
}

Action parse_resample(Words words) {
  return each_picture([to = parse_resolution(words[0])](Picture& picture,
                                                        const Settings& settings) {
    const Resolution from = picture.metadata.resolution.value_or(
        Resolution{72, 72, settings.units.value_or(ResolutionUnit::None)});
    const double width = std::max(1.0, std::floor(to.x * picture.layout().width / from.x + 0.5));
    const double height = std::max(1.0, std::floor(to.y * picture.layout().height / from.y + 0.5));
    settings.limits().check_size(width, height, "the result");
    resize(picture, {static_cast<int>(width), static_cast<int>(height)}, settings);
    picture.metadata.resolution = {to.x, to.y, from.unit};
  });
}

Calls resolution_calls() {
  return Calls{{"{x}{x:y}",
                {real("x", "Pixels for each unit, across"),
                 if_given(real("y", "The same down; x if left out"))}}};
}

}  // namespace

void declare_resolution(Options& options) {
  options.push_back({
      .name = "-density",
      .arguments = "XxY",
      .kind = Kind::Both,
      .summary = "Set the resolution, without touching the pixels",
      .details = "It is in the units of -units, or else in the picture's own. It also holds for "
                 "files read later.",
      .calls = resolution_calls,
      .parse =
          [](Words words) {
            return change_resolution(
                [value = parse_resolution(words[0])](Settings& s) { s.density = value; });
          },
  });
  options.push_back(
      resetting("+density", "Leave the resolution of files read later alone", &Settings::density));
  options.push_back({
      .name = "-units",
      .arguments = "UNIT",
      .kind = Kind::Both,
      .summary = "Set the unit of the resolution",
      .details = "UNIT is PixelsPerInch, PixelsPerCentimeter or Undefined. A known resolution is "
                 "converted.",
      .choices = {"PixelsPerInch", "PixelsPerCentimeter", "Undefined"},
      .parse = parse_units,
  });
  options.push_back({
      .name = "-resample",
      .arguments = "XxY",
      .summary = "Resize to a resolution, keeping the printed size",
      .details = "A picture without a resolution counts as 72. The filter is as for -resize.",
      .calls = resolution_calls,
      .parse = parse_resample,
  });
}

}  // namespace pixwind::ops
