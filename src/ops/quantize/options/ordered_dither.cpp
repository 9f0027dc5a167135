#include <algorithm>

#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/job/option.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

struct ThresholdMap {
  std::string_view name;
  std::string_view alias;
  int side;
  std::string_view ranks;
};

constexpr ThresholdMap kThresholdMaps[] = {
#include "ops/quantize/threshold_maps.inc"
};

const ThresholdMap& find_threshold_map(std::string_view name) {
  const auto* found = std::ranges::find(kThresholdMaps, name, &ThresholdMap::alias);
  return found != std::end(kThresholdMaps) ? *found : parse_choice(name, kThresholdMaps, "map");
}

/// The ranks less one, as a gray picture.
Band ranks_of(const ThresholdMap& map) {
  Band square = Band::allocate({map.side, map.side, 1}, {0, map.side});
  int at = 0;
  for (const std::string_view rank : split(map.ranks, " ")) {
    square.view.row(at / map.side)[at % map.side] =
        static_cast<std::byte>(parse_integer(rank, 1, 256) - 1);
    ++at;
  }
  return square;
}

plan::NodePtr tiled_ranks(const Band& square, const Layout& picture) {
  plan::Remap tiling = plan::identity_remap(picture);
  for (std::vector<int>* axis : {&tiling.columns, &tiling.rows}) {
    for (int& index : *axis) index %= square.view.layout.width;
  }
  return plan::remap(plan::input(square), std::move(tiling));
}

/// `levels` has a number for each channel.
void dither_in_order(const Band& square, int patterns, const std::array<int, 4>& levels,
                     Picture& picture, const Settings& /*settings*/) {
  const Selection selection = picture.selection();
  const std::vector inputs{picture.node, tiled_ranks(square, picture.layout())};
  picture.set_computed(plan::point(inputs, [&](std::span<const plan::Pixel> in) {
    plan::Pixel out = in[0];
    int next = 0;
    for (int c = 0; c < selection.count; ++c) {
      const int steps = selection[c] ? levels[next++] - 1 : 0;
      if (steps == 0) continue;
      // Each step from one level to the next is cut into `patterns` parts.
      const plan::Value part =
          floor(clamp(in[0][c], 0, plan::kWhite) * (steps * patterns + 1) / plan::kWhite);
      const plan::Value level = floor(part / patterns);
      const plan::Value raised = if_less(in[1][0], part - level * patterns, level + 1, level);
      out[c] = min(raised, steps) * plan::kWhite / steps;
    }
    return out;
  }));
  if (selection.count == 1 && selection.all() && levels[0] == 2) picture.depth = 1;
}

Action parse_ordered_dither(Words words) {
  const std::vector<std::string_view> parts = split(words[0], ", ");
  if (parts.empty() || parts.size() > 5)
    fail_usage("expected a map, and perhaps the levels of each channel");
  const ThresholdMap& map = find_threshold_map(parts[0]);
  std::array<int, 4> levels{};
  for (std::size_t c = 0; c < levels.size(); ++c) {
    levels[c] =
        parts.size() == 1 ? 2 : parse_integer(parts[c + 1 < parts.size() ? c + 1 : 1], 1, 256);
  }
  int patterns = 0;
  for (const std::string_view rank : split(map.ranks, " "))
    patterns = std::max(patterns, parse_integer(rank, 1, 256));
  return each_picture(
      Job::Change(std::bind_front(dither_in_order, ranks_of(map), patterns, levels)));
}

}  // namespace

void declare_ordered_dither(Options& options) {
  options.push_back({
      .name = "-ordered-dither",
      .arguments = "MAP[,LEVELS...]",
      .summary = "Dither each channel to a few levels with a repeating pattern",
      .details = fmt::format("MAP is one of {}.\nThose with o are Bayer's, those with h halftones, "
                             "and those with c circles.\n"
                             "LEVELS, for all channels or for each, is 2 by default.",
                             join(names_of(kThresholdMaps), ", ")),
      .differences = "White stays white, where ImageMagick takes some of its pixels beyond that.",
      .parse = parse_ordered_dither,
  });
}

}  // namespace pixwind::ops
