// Putting rows and columns in, taking them out, and moving them around.

#include <algorithm>

#include "ops/geometry/framing.h"
#include "ops/geometry/region_options.h"

namespace pixwind::ops {
namespace {

void set_rearranged(Picture& picture, plan::Remap remap) {
  const Size from = size_of(picture);
  picture.node = plan::remap(picture.node, std::move(remap));
  picture.page = rescaled_page(picture.page, from, size_of(picture));
}

void splice(const Region& region, Picture& picture, const Settings& settings) {
  const Size size = size_of(picture);
  const Box box = region.resolve(size, picture.page, settings.gravity);
  checked_size({size.width + box.width, size.height + box.height}, settings.limits());
  // Gravity placed a box inside the picture, and the gap opens at that side of the box.
  const auto with_gap = [](int length, std::int64_t offset, std::int64_t gap, Gravity::Side side) {
    std::vector<int> indices = plan::identity_indices(length);
    const std::int64_t place = offset + gap * static_cast<int>(side) / 2;
    indices.insert(indices.begin() + std::clamp<std::int64_t>(place, 0, length), gap,
                   plan::Remap::kOutside);
    return indices;
  };
  picture.node = with_channels(picture.node, channels_for(picture.layout(), settings.background));
  set_rearranged(picture, {with_gap(size.width, box.x, box.width, settings.gravity.across),
                           with_gap(size.height, box.y, box.height, settings.gravity.down),
                           settings.background.samples(picture.layout())});
  if (picture.layout().type != SampleType::Bit) picture.set_computed(picture.node);
}

void chop(const Region& region, Picture& picture, const Settings& settings) {
  const Size size = size_of(picture);
  const Box box = region.resolve(size, picture.page, settings.gravity);
  const auto without = [](int length, std::int64_t first, std::int64_t count) {
    std::vector<int> indices = plan::identity_indices(length);
    std::erase_if(indices, [&](int index) { return index >= first && index < first + count; });
    return indices;
  };
  plan::Remap remap{without(size.width, box.x, box.width), without(size.height, box.y, box.height)};
  const bool misses =
      box.x + box.width < 0 || box.y + box.height < 0 || box.x > size.width || box.y > size.height;
  if (misses || remap.columns.empty() || remap.rows.empty()) {
    return settings.files.warn(fmt::format("{}: -chop {}x{}{:+}{:+} {} {}x{}; it stays as it is",
                                           picture.name(), box.width, box.height, box.x, box.y,
                                           misses ? "lies outside" : "would leave nothing of",
                                           size.width, size.height));
  }
  set_rearranged(picture, std::move(remap));
}

void roll(const Region& region, Picture& picture, const Settings& /*settings*/) {
  const auto rolled = [&](int length, std::int64_t offset) {
    if (region.has('%')) offset = offset * length / 100;
    std::vector<int> indices = plan::identity_indices(length);
    const int moved = modulo(static_cast<int>(offset % length), length);
    std::rotate(indices.begin(), indices.end() - moved, indices.end());
    return indices;
  };
  const Box box = region.literal();
  set_rearranged(picture,
                 {rolled(picture.layout().width, box.x), rolled(picture.layout().height, box.y)});
}

}  // namespace

void declare_splice(Options& options) {
  options.push_back({
      .name = "-splice",
      .arguments = "REGION",
      .summary = "Insert columns and rows of -background",
      .details =
          "WxH+X+Y inserts W columns at X and H rows at Y, placed by -gravity. 0x20 adds 20 rows.",
      .calls = box_calls,
      .parse = with_region(splice),
  });
  options.push_back({
      .name = "-chop",
      .arguments = "REGION",
      .summary = "Take columns and rows out, and close the gap",
      .details = "WxH+X+Y takes W columns at X and H rows at Y, placed by -gravity.",
      .calls = box_calls,
      .parse = with_region(chop),
  });
  options.push_back({
      .name = "-roll",
      .arguments = "OFFSET",
      .summary = "Shift the picture, and bring what leaves one side in at the other",
      .details = "OFFSET is +X+Y, in pixels or in percent.",
      .differences = "ImageMagick does not move the picture by a percentage.",
      .calls =
          [] {
            return Calls{
                {"{+:x}{+:y}",
                 {integer("x", "To the right, in pixels"), integer("y", "Down, in pixels")}}};
          },
      .parse = with_region(roll),
  });
}

}  // namespace pixwind::ops
