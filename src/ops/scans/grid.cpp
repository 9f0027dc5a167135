#include "ops/scans/grid.h"

#include <algorithm>
#include <numeric>

namespace pixwind::ops {

int grid_step(int dpi) {
  return std::max(2, (dpi + 18) / 37);
}

plan::NodePtr every_nth(const plan::NodePtr& picture, int step) {
  const auto indices = [step](int size) {
    std::vector<int> chosen;
    for (int i = 0; i < size; i += step) chosen.push_back(i);
    return chosen;
  };
  return plan::remap(picture, {indices(picture->layout.width), indices(picture->layout.height)});
}

Histogram count_levels(const ImageView& grid, const Rect& part) {
  Histogram counts{};
  for (int y = part.y.begin; y < part.y.end; ++y) {
    for (int x = part.x.begin; x < part.x.end; ++x) ++counts[static_cast<int>(grid.row(y)[x])];
  }
  return counts;
}

int quantile(const Histogram& counts, double share, Span levels) {
  const auto all =
      std::accumulate(counts.begin() + levels.begin, counts.begin() + levels.end, std::uint64_t{0});
  const double wanted = share * static_cast<double>(all);
  int level = levels.begin;
  for (double below = counts[level]; below < wanted;) below += counts[++level];
  return level;
}

}  // namespace pixwind::ops
