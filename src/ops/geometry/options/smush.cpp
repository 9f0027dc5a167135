#include <algorithm>

#include "ops/compose/compose.h"
#include "ops/geometry/framing.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

/// A picture with alpha, and the place of its corner in the result.
struct Placed {
  Picture picture;
  std::int64_t x = 0;
  std::int64_t y = 0;
};

// For each column or row, how many transparent pixels it has at its start and at its end.
std::vector<std::array<int, 2>> clear_ends(Picture& picture, bool down, const Job& job) {
  const Size size = size_of(picture);
  std::vector<std::array<int, 2>> ends(down ? size.width : size.height);
  if (!picture.layout().has_alpha()) return ends;
  picture.node = job.evaluator().hold(picture.node);
  const plan::NodePtr shows = plan::point(
      picture.node, [](const plan::Pixel& p) { return plan::Pixel{if_less(0, p.back(), 1, 0)}; });
  const Band band = job.evaluator().fetch(plan::levels_as(shows, SampleType::U8),
                                          "finding the transparent margins");
  const int length = down ? size.height : size.width;
  for (int line = 0; line < std::ssize(ends); ++line) {
    const auto is_clear = [&](int p) {
      return band.view.row(down ? p : line)[down ? line : p] == std::byte{0};
    };
    auto& [start, end] = ends[line];
    while (start < length && is_clear(start)) ++start;
    while (end + 1 < length && is_clear(length - 1 - end)) ++end;
  }
  return ends;
}

// Later pictures lie over earlier ones. Halving keeps the work on each pixel logarithmic in their
// number.
Placed overlaid(std::span<Placed> parts, const Job& job) {
  if (parts.size() == 1) return parts[0];
  Placed below = overlaid(parts.first(parts.size() / 2), job);
  const Placed above = overlaid(parts.subspan(parts.size() / 2), job);
  const std::int64_t left = std::min(below.x, above.x);
  const std::int64_t top = std::min(below.y, above.y);
  const Size a = size_of(above.picture);
  const Size b = size_of(below.picture);
  below.picture.node =
      window(below.picture.node, {std::max(below.x + b.width, above.x + a.width) - left,
                                  std::max(below.y + b.height, above.y + a.height) - top,
                                  left - below.x, top - below.y});
  composite(below.picture, above.picture, above.x - left, above.y - top, {});
  if (parts.size() >= kMostOpenPictures / 2)
    below.picture.node = job.evaluator().compute(below.picture.node);
  return {std::move(below.picture), left, top};
}

Picture smush(bool down, int spacing, const Job& job, std::vector<Picture>& pictures,
              const Settings& settings) {
  int breadth = 0;
  int channels = 1;
  for (const Picture& picture : pictures) {
    breadth = std::max(breadth, down ? picture.layout().width : picture.layout().height);
    channels = common_channels(channels, picture.layout().channels);
  }
  std::vector<Placed> parts;
  std::int64_t end = 0;
  std::vector<int> clear_before;  // for each line of the result, at the end of the last picture
  for (Picture& picture : pictures) {
    const Size size = size_of(picture);
    const int length = down ? size.height : size.width;
    const Box place = settings.gravity.place({size.width, size.height}, {breadth, breadth});
    const std::int64_t aside = down ? place.x : place.y;
    const std::vector<std::array<int, 2>> ends = clear_ends(picture, down, job);
    int gap = length;
    clear_before.resize(breadth);
    for (int line = 0; line < breadth; ++line) {
      const auto [at_start, at_end] =
          ends[std::clamp<std::int64_t>(line - aside, 0, std::ssize(ends) - 1)];
      gap = std::min(gap, std::exchange(clear_before[line], at_end) + at_start);
    }
    const std::int64_t start = parts.empty() ? 0 : end - gap + spacing;
    end = start + length;
    checked_size({breadth, std::max(std::abs(start), std::abs(end))}, settings.limits());
    Picture layer = picture;
    layer.mask = {};
    layer.node = with_channels(picture.node, common_channels(channels, 2));
    parts.push_back({std::move(layer), down ? aside : start, down ? start : aside});
  }
  Box box = down ? Box{breadth, end} : Box{end, breadth};
  checked_size(box, settings.limits());
  Placed all = overlaid(parts, job);
  box.x = -all.x;
  box.y = -all.y;
  all.picture.node = window(all.picture.node, box);
  lay_over(all.picture, settings.background);
  Picture result = pictures[0];
  result.set_computed(
      with_channels(all.picture.node, common_channels(channels, all.picture.layout().channels)));
  for (const Picture& picture : pictures) result.depth = std::max(result.depth, picture.depth);
  result.page = rescaled_page(result.page, size_of(pictures[0]), size_of(result));
  return result;
}

Action parse_smush(bool down, Words words) {
  return merge_all(std::bind_front(smush, down, parse_integer(words[0], -1'000'000, 1'000'000)));
}

}  // namespace

void declare_smush(Options& options) {
  options.push_back({
      .name = "-smush",
      .arguments = "SPACING",
      .summary = "Stack the pictures, with SPACING rows between what shows of them",
      .details = "Transparent margins slide into each other, and a negative SPACING overlaps. "
                 "-gravity aligns\n"
                 "the pictures, and -background lies behind them.",
      .calls =
          [] {
            return Calls{{"{spacing}", {integer("spacing", "In pixels")}}};
          },
      .parse = std::bind_front(parse_smush, true),
  });
  options.push_back({
      .name = "+smush",
      .arguments = "SPACING",
      .summary = "The same as -smush, from left to right",
      .call_name = "smush_across",
      .calls =
          [] {
            return Calls{{"{spacing}", {integer("spacing", "In pixels")}}};
          },
      .parse = std::bind_front(parse_smush, false),
  });
}

}  // namespace pixwind::ops
