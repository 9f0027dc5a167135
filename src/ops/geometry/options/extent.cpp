#include "ops/compose/compose.h"
#include "ops/geometry/framing.h"
#include "ops/geometry/region_options.h"

namespace pixwind::ops {
namespace {

void extend_to(const Region& region, Picture& picture, const Settings& settings) {
  const Size from = size_of(picture);
  Box box = region.resolve(from, picture.page, settings.gravity);
  if (box.width == 0) box.width = from.width;
  if (box.height == 0) box.height = from.height;
  lay_on_canvas(picture, box, settings.background, settings);
  picture.page = rescaled_page(picture.page, from, size_of(picture));
}

void add_border(const Region& region, Picture& picture, const Settings& settings) {
  const Size size = size_of(picture);
  const Box margin = margins_of(region, size);
  lay_on_canvas(picture,
                {size.width + 2 * margin.width, size.height + 2 * margin.height, -margin.width,
                 -margin.height},
                settings.border_colour, settings);
  if (settings.compose == nullptr || settings.compose->rule != ComposeMode::Rule::Copy) {
    picture.node = clipped(picture.node);
  }
  if (picture.page.width != 0) picture.page.width += 2 * margin.width;
  if (picture.page.height != 0) picture.page.height += 2 * margin.height;
}

void shave_edges(const Region& region, Picture& picture, const Settings& settings) {
  const Size size = size_of(picture);
  const Box margin = margins_of(region, size);
  const Box kept{size.width - 2 * margin.width, size.height - 2 * margin.height, margin.width,
                 margin.height};
  if (kept.width < 1 || kept.height < 1) {
    return settings.files.warn(
        fmt::format("{}: -shave {}x{} would leave nothing of {}x{}; it stays as it is",
                    picture.name(), margin.width, margin.height, size.width, size.height));
  }
  picture.page = picture.whole_page();
  picture.page.width = std::max<std::int64_t>(picture.page.width - 2 * margin.width, 0);
  picture.page.height = std::max<std::int64_t>(picture.page.height - 2 * margin.height, 0);
  picture.node = window(picture.node, kept);
}

}  // namespace

void declare_extent(Options& options) {
  options.push_back({
      .name = "-extent",
      .arguments = "REGION",
      .summary = "Pad or cut the picture to a size",
      .details = "REGION is WxH+X+Y, placed by -gravity; or P%; or P:Q for the largest such shape "
                 "inside the\npicture, and P:Q# for the smallest around it. The picture is laid on "
                 "-background by -compose,\nso the colour also shows through transparent pixels.",
      .differences = "The pixel that an empty crop leaves is laid on -background too, where "
                     "ImageMagick makes all transparent.",
      .calls = box_calls,
      .parse = with_region(extend_to),
  });
  options.push_back({
      .name = "-border",
      .arguments = "WxH",
      .summary = "Add a border of -bordercolor",
      .details = "One number stands for both, and % is of the picture's sides. The colour also "
                 "shows through\ntransparent pixels, unless -compose is Copy.",
      .calls = sides_calls,
      .parse = with_region(add_border),
  });
  options.push_back({
      .name = "-shave",
      .arguments = "WxH",
      .summary = "Cut columns and rows off every side",
      .details = "The argument is as for -border.",
      .calls = sides_calls,
      .parse = with_region(shave_edges),
  });
}

}  // namespace pixwind::ops
