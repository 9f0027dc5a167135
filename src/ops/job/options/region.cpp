#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Action parse_region(Words words) {
  return each_picture([region = Region(words[0])](Picture& picture, const Settings& settings) {
    const Size size = size_of(picture);
    Box box = region.resolve(size, {size.width, size.height}, settings.gravity);
    if (box.width == 0) box.width = size.width;
    if (box.height == 0) box.height = size.height;
    picture.region = box;
  });
}

}  // namespace

void declare_region(Options& options) {
  options.push_back({
      .name = "-region",
      .arguments = "REGION",
      .summary = "Let later operators change only a rectangle of the pictures",
      .details = "REGION is WxH+X+Y, from the -gravity. The operators still see the whole picture.",
      .differences = "An operator that changes the size ends the region, with a warning.",
      .calls = box_calls,
      .parse = parse_region,
  });
  options.push_back({
      .name = "+region",
      .summary = "Let them change the whole pictures again",
      .parse =
          [](Words) {
            return each_picture([](Picture& picture, const Settings&) { picture.region.reset(); });
          },
  });
}

}  // namespace pixwind::ops
