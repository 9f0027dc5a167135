#include "ops/scans/grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/filter/gaussian.h"
#include "ops/filter/neighbourhoods.h"

namespace pixwind::ops {
namespace {

plan::Resample linear_taps(plan::Axis axis, int samples, int step, int size) {
  plan::Resample resample{axis, {}, {0}};
  for (int p = 0; p < size; ++p) {
    resample.first.push_back(p / step);
    const float share =
        p / step + 1 < samples ? static_cast<float>(p % step) / static_cast<float>(step) : 0;
    resample.weights.push_back(1 - share);
    if (share > 0) resample.weights.push_back(share);
    resample.starts.push_back(static_cast<int>(resample.weights.size()));
  }
  return resample;
}

plan::NodePtr filtered_both_ways(const plan::NodePtr& picture, const std::vector<float>& weights) {
  const int offset = -static_cast<int>(weights.size() / 2);
  const plan::NodePtr down =
      plan::filter(picture, {plan::Axis::Y, weights, offset}, picture->layout.height);
  return plan::filter(down, {plan::Axis::X, weights, offset}, picture->layout.width);
}

}  // namespace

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

plan::NodePtr spread_over(const plan::NodePtr& samples, int step, const Layout& page) {
  const Layout& grid = samples->layout;
  const plan::NodePtr rows =
      plan::resample(samples, linear_taps(plan::Axis::X, grid.width, step, page.width));
  return plan::resample(rows, linear_taps(plan::Axis::Y, grid.height, step, page.height));
}

plan::NodePtr box_mean(const plan::NodePtr& picture, int side) {
  return filtered_both_ways(picture, std::vector(side, 1.0F / static_cast<float>(side)));
}

plan::NodePtr softened(const plan::NodePtr& picture, double sigma_px) {
  const std::vector<double> taps =
      Gaussian{.sigma = sigma_px}.samples(static_cast<int>(std::ceil(2 * sigma_px)));
  return plan::levels_as(filtered_both_ways(picture, {taps.begin(), taps.end()}), SampleType::U8);
}

plan::NodePtr edge_strength(const plan::NodePtr& picture) {
  const Rect around = centred_window(3, 3);
  const plan::NodePtr range = plan::point(
      {extreme(picture, Extreme::Greatest, around), extreme(picture, Extreme::Least, around)},
      [](std::span<const plan::Pixel> in) {
        plan::Value most = in[0][0] - in[1][0];
        for (std::size_t c = 1; c < in[0].size(); ++c) most = max(most, in[0][c] - in[1][c]);
        return plan::Pixel{most};
      });
  return plan::levels_as(range, SampleType::U8);
}

double median_of(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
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
