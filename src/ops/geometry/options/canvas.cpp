#include "base/text.h"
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
      .name = "-gravity",
      .arguments = "SIDE",
      .kind = Kind::Setting,
      .summary = "Choose where the offsets of -crop, -extent and -composite count from",
      .details = fmt::format("SIDE is one of {}.\nIt also aligns the pictures of -append.",
                             join(kGravityNames, ", ")),
      .choices = {kGravityNames.begin(), kGravityNames.end()},
      .parse = [](Words words) { return assign(&Settings::gravity, parse_gravity(words[0])); },
  });
  options.push_back(resetting("+gravity", "Count from the top left again", &Settings::gravity));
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
  options.push_back({
      .name = "-size",
      .arguments = "WxH",
      .kind = Kind::Setting,
      .summary = "Set the size of the canvas that xc:COLOUR makes",
      .call_name = "canvas_size",
      .calls =
          [] {
            return Calls{{"{width}x{height}",
                          {integer("width", "In pixels"), integer("height", "In pixels")}}};
          },
      .parse = [](Words words) { return assign(&Settings::size, Region(words[0])); },
  });
  options.push_back(resetting("+size", "Make canvases of one pixel again", &Settings::size));
}

}  // namespace pixwind::ops
