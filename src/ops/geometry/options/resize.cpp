#include "ops/geometry/resizing.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

void thumbnail(Picture& picture, Size to, const Settings& settings) {
  const Size from = size_of(picture);
  if (to != from) {
    const int shrink =
        static_cast<int>(std::min(from.width * (1.0 / to.width), from.height * (1.0 / to.height)));
    if (shrink > 4) sample(picture, {4 * to.width, 4 * to.height});
    if (shrink > 2) {
      resize(picture, {2 * to.width, 2 * to.height},
             ResizeFilter(filter_kind("Box"), settings.defines()));
    }
    const FilterKind& kind =
        settings.filter != nullptr ? *settings.filter : filter_kind("LanczosSharp");
    resize(picture, to, ResizeFilter(kind, settings.defines()));
  }
  picture.depth = 8;
  picture.page = {};
  picture.drop_descriptions();
}

Calls size_calls() {
  return Calls{{"{width}{x:height}{fit}",
                {if_given(integer("width", "In pixels; follows the height if left out")),
                 if_given(integer("height", "In pixels; follows the width if left out")),
                 choice("fit", "How the picture meets that size",
                        "inside= cover=^ exact=! shrink=> enlarge=<")}}};
}

Option sized(std::string_view name, std::string_view summary, std::string_view details,
             void (*change)(Picture&, Size, const Settings&)) {
  return {.name = name,
          .arguments = "SIZE",
          .summary = summary,
          .details = std::string(details),
          .calls = size_calls,
          .parse = [change](Words words) {
            return each_picture([change, request = SizeRequest(words[0])](
                                    Picture& picture, const Settings& settings) {
              change(picture, request.resolve(size_of(picture), settings.limits()), settings);
            });
          }};
}

}  // namespace

void declare_resize(Options& options) {
  options.push_back(sized("-resize", "Change the size with a filter",
                          fmt::format("Without -filter it uses Lanczos, or Mitchell when "
                                      "enlarging, for pictures with alpha, and\n"
                                      "for gray JPEGs, gray PNGs and files with a palette.\n\n{}",
                                      SizeRequest::kHelp),
                          resize));
  options.back().differences = "A tiny area, such as 1@, gives at least one pixel.";
  options.push_back(sized(
      "-thumbnail", "Shrink quickly, and drop metadata",
      "Samples to 4 times the size, averages to twice the size, and finishes with -filter or\n"
      "LanczosSharp. The result has 8 bits and keeps only its colour profile and resolution.\n"
      "SIZE is as for -resize.",
      thumbnail));
  options.push_back(sized("-sample", "Change the size by copying the nearest pixel",
                          "SIZE is as for -resize.",
                          [](Picture& picture, Size to, const Settings&) { sample(picture, to); }));
  options.push_back(sized("-scale", "Change the size by averaging areas", "SIZE is as for -resize.",
                          [](Picture& picture, Size to, const Settings&) { scale(picture, to); }));
}

}  // namespace pixwind::ops
