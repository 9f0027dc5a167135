#include <cmath>

#include "ops/geometry/framing.h"
#include "ops/geometry/trim.h"
#include "ops/job/option.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using Cuts = std::vector<std::pair<std::int64_t, std::int64_t>>;  // each a start and a length

Cuts even_cuts(std::int64_t canvas, std::int64_t length, const Limits& limits) {
  if (length == 0) length = canvas;
  limits.check_pages(ceil_div(canvas, length), "the list");
  Cuts cuts;
  for (std::int64_t at = 0; at < canvas; at += length) cuts.emplace_back(at, length);
  return cuts;
}

// A positive `overlap` is shared by neighbours, and a negative one lies between them.
Cuts counted_cuts(int size, std::int64_t count, std::int64_t overlap, std::int64_t origin) {
  const std::int64_t span = size - std::abs(overlap);
  if (span < 1) fail_usage("the overlap leaves nothing of a side of {} pixels", size);
  count = std::clamp<std::int64_t>(count, 1, span);
  const auto edge = [&](std::int64_t k) { return (2 * k * span + count) / (2 * count); };
  Cuts cuts;
  for (std::int64_t k = 0; k < count; ++k) {
    const std::int64_t length = edge(k + 1) - edge(k) + overlap;
    if (length < 1) fail_usage("the gaps leave nothing of the tiles");
    cuts.emplace_back(origin + edge(k) - std::min<std::int64_t>(overlap, 0), length);
  }
  return cuts;
}

std::vector<Job::Change> tiles_of(const Region& region, const Picture& picture,
                                  const Settings& settings) {
  const Size size = size_of(picture);
  const Canvas page = picture.whole_page();
  Cuts columns;
  Cuts rows;
  if (region.has('@')) {
    const Box grid = region.literal();
    columns = counted_cuts(size.width, grid.width, grid.x, page.x);
    rows = counted_cuts(size.height, region.height ? grid.height : grid.width, grid.y, page.y);
  } else {
    const Box tile = region.resolve(size, picture.page, {});
    if (tile.width >= size.width && tile.height >= size.height) {
      return {[](Picture&, const Settings&) {}};
    }
    columns = even_cuts(page.width, tile.width, settings.limits());
    rows = even_cuts(page.height, tile.height, settings.limits());
  }
  settings.limits().check_pages(std::ssize(columns) * std::ssize(rows), "the list");
  std::vector<Job::Change> tiles;
  for (const auto& [y, height] : rows) {
    for (const auto& [x, width] : columns) {
      // As a crop, this tile would leave the whole picture.
      if (x == page.x + size.width || y == page.y + size.height) continue;
      tiles.emplace_back([box = Box{width, height, x, y}](Picture& whole, const Settings& then) {
        crop(whole, box, then);
      });
    }
  }
  if (tiles.empty()) tiles.emplace_back([](Picture&, const Settings&) {});
  return tiles;
}

void crop_to_region(const Region& region, Picture& picture, const Settings& settings) {
  const Box box = region.resolve(size_of(picture), picture.page, settings.gravity);
  crop(picture, box, settings);
  if (!region.has('!')) return;
  picture.page = {box.width, box.height, picture.page.x - box.x, picture.page.y - box.y};
}

Action parse_crop(Words words) {
  return [region = Region(words[0])](Job& job) {
    const bool relative = region.has('%') || region.has(':');
    if (!region.has('@') && (region.has_offset() || (relative && job.settings.gravity.is_set))) {
      job.for_each(std::bind_front(crop_to_region, region));
    } else {
      job.split_each(std::bind_front(tiles_of, region));
    }
  };
}

void trim_edges(Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
  Box box = content_box(picture, settings.fuzz, evaluator);
  if (box.width <= 0 || box.height <= 0) {
    settings.files.warn(picture.name() + ": is all border, so -trim leaves one transparent pixel");
    return leave_nothing(picture, settings);
  }
  box.x += picture.page.x;
  box.y += picture.page.y;
  crop(picture, box, settings);
}

Action parse_fuzz(Words words) {
  const Numbers n = parse_numbers(words[0], "a distance such as 5%", 1);
  const double distance = in_range(n.get(0, 0), 0, 1e6, "the distance");
  return assign(&Settings::fuzz, n.as_quantum(distance) / plan::kU16PerLevel);
}

}  // namespace

void declare_crop(Options& options) {
  options.push_back({
      .name = "-crop",
      .arguments = "REGION",
      .summary = "Cut out a rectangle, or cut the picture into tiles",
      .details =
          "REGION is one of:\n"
          "  WxH+X+Y   that rectangle, from the side that -gravity names; ! resets the page to it\n"
          "  WxH       tiles of that size\n"
          "  NxM@      N by M tiles; +X+Y makes them overlap\n"
          "  P%, PxQ%  a share of the picture; P:Q is the largest rectangle of that shape\n"
          "            (tiles, unless there is an offset or a gravity)\n\n"
          "The result keeps its place on the page, and a later -crop counts from there, until "
          "+repage.\nA rectangle outside the picture gives a warning and one transparent pixel.",
      .differences = "NxM@ ignores -gravity, where ImageMagick takes it for an overlap.",
      .calls = box_calls,
      .parse = parse_crop,
  });
  options.push_back({
      .name = "-trim",
      .summary = "Cut off the edges that have the colour of the corners",
      .details = "-fuzz says how alike they must be. The result keeps its place on the page, until "
                 "+repage.\nA picture of one colour gives a warning and one transparent pixel.",
      .differences = "Content that lies only in the first row or column is kept, where ImageMagick "
                     "finds nothing.",
      .parse = [](Words) { return each_picture(trim_edges); },
  });
  options.push_back({
      .name = "-fuzz",
      .arguments = "DISTANCE",
      .kind = Kind::Setting,
      .summary = "Let colours this close count as equal, in -trim and compare",
      .details = "DISTANCE is a percentage, or a number out of 65535.",
      .calls =
          [] {
            return Calls{{"{percent}%", {real("percent", "The distance, as a share of white")}}};
          },
      .parse = parse_fuzz,
  });
  options.push_back(resetting("+fuzz", "Count only equal colours as equal", &Settings::fuzz));
}

}  // namespace pixwind::ops
