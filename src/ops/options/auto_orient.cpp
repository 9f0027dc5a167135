#include <algorithm>

#include "ops/option.h"

namespace pixwind::ops {
namespace {

void auto_orient(Picture& picture, const Settings& /*settings*/) {
  const int value = std::exchange(picture.orientation, 1);
  if (picture.metadata.orientation != 0) picture.metadata.orientation = 1;
  if (value < 2 || value > 8) return;

  // For each EXIF value from 2, whether the result's x, and its y, run against the stored axis.
  constexpr bool kBackwards[][2] = {{true, false}, {true, true}, {false, true}, {false, false},
                                    {true, false}, {true, true}, {false, true}};
  plan::Remap turn{plan::identity_indices(picture.layout().width),
                   plan::identity_indices(picture.layout().height)};
  turn.transposed = value >= 5;
  if (turn.transposed) {
    turn.columns.swap(turn.rows);
    if (auto& resolution = picture.metadata.resolution) std::swap(resolution->x, resolution->y);
  }
  if (kBackwards[value - 2][0]) std::reverse(turn.columns.begin(), turn.columns.end());
  if (kBackwards[value - 2][1]) std::reverse(turn.rows.begin(), turn.rows.end());
  picture.node = plan::remap(picture.node, std::move(turn));
}

}  // namespace

void declare_auto_orient(Options& options) {
  options.push_back({
      .name = "-auto-orient",
      .summary = "Turn the picture upright, as its EXIF orientation says",
      .details = "The orientation is then reset.",
      .parse = [](Words) { return each_picture(auto_orient); },
  });
}

}  // namespace pixwind::ops
