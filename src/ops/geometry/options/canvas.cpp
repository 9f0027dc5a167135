#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Action parse_repage(Words words) {
  return each_picture([region = Region(words[0])](Picture& picture, const Settings&) {
    picture.page = repaged(picture.page, size_of(picture), region);
  });
}

Action parse_page(Words words) {
  return [region = Region(words[0])](Job& job) {
    job.settings.page = region;
    job.for_each([box = region.literal()](Picture& picture, const Settings&) {
      picture.page = {box.width, box.height, box.x, box.y};
    });
  };
}

}  // namespace

void declare_canvas(Options& options) {
  options.push_back({
      .name = "-repage",
      .arguments = "REGION",
      .summary = "Set the canvas that the picture lies on, or its place there",
      .details = "REGION is WxH, +X+Y or both; +X+Y! moves the picture by that much.",
      .calls = box_calls,
      .parse = parse_repage,
  });
  options.push_back({
      .name = "+repage",
      .summary = "Forget the canvas that a crop left the picture on",
      .call_name = "forget_page",
      .parse =
          [](Words) {
            return each_picture([](Picture& picture, const Settings&) { picture.page = {}; });
          },
  });
  options.push_back({
      .name = "-page",
      .arguments = "REGION",
      .kind = Kind::Both,
      .summary = "Set the page of the pictures in the list, and of those read later",
      .details =
          "REGION is WxH, +X+Y or both. -flatten and -mosaic put each picture at its offset.",
      .differences = "Names of paper sizes are refused.",
      .calls = box_calls,
      .parse = parse_page,
  });
  options.push_back(
      resetting("+page", "Leave the page of files read later alone", &Settings::page));
}

}  // namespace pixwind::ops
