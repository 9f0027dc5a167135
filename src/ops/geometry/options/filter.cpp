#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/geometry/resize_filter.h"
#include "ops/job/option.h"

namespace pixwind::ops {

void declare_filter(Options& options) {
  options.push_back({
      .name = "-filter",
      .arguments = "NAME",
      .kind = Kind::Setting,
      .summary = "Choose the filter of -resize and -thumbnail",
      .details = fmt::format(
          "NAME is one of {}.\n\n"
          "These keys of -define adjust it:\n"
          "  filter:blur         stretch the filter; below 1 sharpens\n"
          "  filter:support      how far it reaches, in pixels; filter:lobes as a count of lobes\n"
          "  filter:b, filter:c  the two parameters of a cubic\n"
          "  filter:sigma        the width of Gaussian, 0.5 by default\n"
          "  filter:window       use a sinc with this filter as its window\n"
          "  filter:win-support  how far the window reaches\n"
          "  filter:kaiser-beta  the shape of Kaiser, 6.5 by default",
          join(names_of(filter_kinds()), ", ")),
      .choices = names_of(filter_kinds()),
      .parse =
          [](Words words) {
            const FilterKind* kind =
                equal_ignoring_case(words[0], "undefined") ? nullptr : &filter_kind(words[0]);
            return assign(&Settings::filter, kind);
          },
  });
  options.push_back(resetting("+filter", "Go back to the default filters", &Settings::filter));
}

}  // namespace pixwind::ops
