#include "ops/filter/correlate.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace pixwind::ops {
namespace {

using plan::Axis;
using plan::NodePtr;

double used(double cell) {
  // Tiny weights would only breed denormals, which are slow and which not every device keeps.
  return std::isnan(cell) || std::fabs(cell) < 1e-20 ? 0 : cell;
}

plan::Filter line_filter(Axis axis, std::span<const double> taps, int origin) {
  const double largest = std::fabs(*std::max_element(
      taps.begin(), taps.end(), [](double a, double b) { return std::fabs(a) < std::fabs(b); }));
  const auto negligible = [&](double tap) { return std::fabs(tap) <= 1e-15 * largest; };
  for (; taps.size() > 1 && negligible(taps.front()); --origin) taps = taps.subspan(1);
  while (taps.size() > 1 && negligible(taps.back())) taps = taps.first(taps.size() - 1);
  plan::Filter filter{.axis = axis, .offset = -origin};
  for (const double tap : taps) filter.weights.push_back(static_cast<float>(used(tap)));
  return filter;
}

bool changes_nothing(const plan::Filter& filter) {
  return filter.offset == 0 && filter.weights == std::vector{1.0F};
}

NodePtr filtered(const NodePtr& in, plan::Filter filter, const Border& border) {
  if (changes_nothing(filter)) return in;
  const bool across = filter.axis == Axis::X;
  Rect reach{{0, in->layout.width}, {0, in->layout.height}};
  Span& along = across ? reach.x : reach.y;
  const int length = along.size();
  along = filter.reach(along);
  const Bordered bordered = with_border(in, reach, border);
  filter.offset += across ? bordered.left : bordered.top;
  filter.edge = bordered.edge;
  return plan::filter(bordered.node, std::move(filter), length);
}

// Down first: that pass can read integers where they lie, and feeds the other a row at a time.
NodePtr filtered(const NodePtr& in, plan::Filter across, plan::Filter down, Border border) {
  // To the second pass, the fill beside the picture is a column that went through the first.
  double gain = 0;
  for (const float weight : down.weights) gain += weight;
  const NodePtr columns = filtered(in, std::move(down), border);
  Colour& fill = border.fill;
  for (double* level : {&fill.red, &fill.green, &fill.blue, &fill.alpha}) *level *= gain;
  return filtered(columns, std::move(across), border);
}

struct Factors {
  std::vector<double> row;
  std::vector<double> column;
};

std::optional<Factors> factorise(const Kernel& kernel) {
  const auto pivot =
      std::max_element(kernel.cells.begin(), kernel.cells.end(),
                       [](double a, double b) { return std::fabs(used(a)) < std::fabs(used(b)); });
  const double largest = used(*pivot);
  if (largest == 0) return Factors{std::vector(kernel.width, 0.0), std::vector(kernel.height, 0.0)};
  const int index = static_cast<int>(pivot - kernel.cells.begin());

  // A single column keeps its weights, so that the row is a lone 1 and needs no pass.
  const double row_scale = kernel.width == 1 ? largest : 1;
  Factors factors;
  for (int x = 0; x < kernel.width; ++x) {
    factors.row.push_back(used(kernel.at(x, index / kernel.width)) / row_scale);
  }
  for (int y = 0; y < kernel.height; ++y) {
    factors.column.push_back(used(kernel.at(index % kernel.width, y)) / (largest / row_scale));
    for (int x = 0; x < kernel.width; ++x) {
      const double error = used(kernel.at(x, y)) - factors.column[y] * factors.row[x];
      if (std::fabs(error) > 1e-13 * std::fabs(largest)) return std::nullopt;
    }
  }
  return factors;
}

}  // namespace

NodePtr correlate(const NodePtr& picture, const Kernel& kernel, const Border& border) {
  if (const std::optional<Factors> factors = factorise(kernel)) {
    return filtered(picture, line_filter(Axis::X, factors->row, kernel.origin_x),
                    line_filter(Axis::Y, factors->column, kernel.origin_y), border);
  }
  std::vector<plan::Convolve::Tap> taps;
  for (int y = 0; y < kernel.height; ++y) {
    for (int x = 0; x < kernel.width; ++x) {
      const auto weight = static_cast<float>(used(kernel.at(x, y)));
      if (weight != 0) taps.push_back({x - kernel.origin_x, y - kernel.origin_y, weight});
    }
  }
  return correlate(picture, std::move(taps), border);
}

NodePtr correlate_both_ways(const NodePtr& picture, const std::vector<double>& taps,
                            const Border& border) {
  const int origin = static_cast<int>(taps.size() - 1) / 2;
  return filtered(picture, line_filter(Axis::X, taps, origin), line_filter(Axis::Y, taps, origin),
                  border);
}

NodePtr correlate(const NodePtr& picture, std::vector<plan::Convolve::Tap> taps,
                  const Border& border) {
  const Layout& layout = picture->layout;
  plan::Convolve convolve{std::move(taps)};
  const Bordered bordered =
      with_border(picture, convolve.reach({{0, layout.width}, {0, layout.height}}), border);
  for (plan::Convolve::Tap& tap : convolve.taps) {
    tap.dx += bordered.left;
    tap.dy += bordered.top;
  }
  convolve.edge = bordered.edge;
  return plan::convolve(bordered.node, std::move(convolve), layout.width, layout.height);
}

}  // namespace pixwind::ops
