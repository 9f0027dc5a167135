#include "base/text.h"
#include "ops/geometry/orientation.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Option turning(std::string_view name, std::string_view summary, Turn how) {
  return {.name = name, .summary = summary, .parse = [how](Words) {
            return each_picture([how](Picture& picture, const Settings&) { turn(picture, how); });
          }};
}

Action label_orientation(int value) {
  return each_picture([value](Picture& picture, const Settings&) {
    picture.orientation = picture.metadata.orientation = value;
  });
}

}  // namespace

void declare_orient(Options& options) {
  options.push_back({
      .name = "-auto-orient",
      .summary = "Turn the picture upright, as its EXIF orientation says",
      .details = "The orientation is then reset.",
      .parse =
          [](Words) {
            return each_picture([](Picture& picture, const Settings&) { auto_orient(picture); });
          },
  });
  options.push_back({
      .name = "-orient",
      .arguments = "ORIENTATION",
      .summary = "Set the EXIF orientation, without touching the pixels",
      .details = fmt::format("ORIENTATION is one of {}.", join(kOrientationNames, ", ")),
      .choices = {kOrientationNames.begin(), kOrientationNames.end()},
      .parse =
          [](Words words) {
            return label_orientation(
                static_cast<int>(parse_keyword(words[0], kOrientationNames, "orientation")));
          },
  });
  options.push_back(turning("-flip", "Mirror top and bottom", Turn::Flip));
  options.push_back(turning("-flop", "Mirror left and right", Turn::Flop));
  options.push_back(
      turning("-transpose", "Mirror about the diagonal from the top left", Turn::Transpose));
  options.push_back(
      turning("-transverse", "Mirror about the diagonal from the top right", Turn::Transverse));
}

}  // namespace pixwind::ops
