#include "plan/lower_rate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plan/weights.h"

namespace pixwind::plan {
namespace {

/// A cubic B-spline with knots `step` samples apart. Its copies at all knots add up to 1.
class Spline {
 public:
  explicit Spline(int step) : step_(step) {
    for (int distance = 0; distance < 2 * step; ++distance) {
      const double far = 2 - 1.0 * distance / step;
      const double near = std::max(far - 1, 0.0);
      values_.push_back((far * far * far - 4 * near * near * near) / 6);
    }
  }

  int step() const { return step_; }

  /// The positions where the copy at a knot is not 0.
  Span support(int knot) const { return {(knot - 2) * step_ + 1, (knot + 2) * step_}; }

  /// The knots whose copies are not 0 at a position, which is not negative.
  Span knots(int position) const { return {position / step_ - 1, ceil_div(position, step_) + 2}; }

  double at(int position, int knot) const { return values_[std::abs(position - knot * step_)]; }

 private:
  int step_;
  std::vector<double> values_;
};

/// The filter at the lower rate: a weight for each knot, counting positions from the first tap.
struct KnotWeights {
  int first = 0;
  std::vector<double> weights;

  Span knots() const { return {first, first + static_cast<int>(weights.size())}; }
};

KnotWeights weights_at_knots(std::span<const float> taps, const Spline& spline, double negligible) {
  // Gathering the taps blurs them by the spline, as shrinking and enlarging will. Together that is
  // sinc¹², and this series in the second difference undoes it.
  constexpr std::array kSharpening{0.5, 0.17083, 0.05007};
  constexpr int kMargin = 2 + kSharpening.size();
  std::vector<double> term(ceil_div(taps.size(), spline.step()) + 2 * kMargin + 2);
  for (int i = 0; i < std::ssize(taps); ++i) {
    const Span knots = spline.knots(i);
    for (int k = knots.begin; k < knots.end; ++k) term[kMargin + k] += taps[i] * spline.at(i, k);
  }
  std::vector<double> sharp = term;
  for (const double factor : kSharpening) {
    const std::vector<double> before = term;
    for (std::size_t k = 1; k + 1 < term.size(); ++k) {
      term[k] = 2 * before[k] - before[k - 1] - before[k + 1];
      sharp[k] += factor * term[k];
    }
  }

  const auto counts = [&](double weight) { return weight > negligible; };
  const auto first = std::find_if(sharp.begin(), sharp.end(), counts);
  const auto end = std::find_if(sharp.rbegin(), sharp.rend(), counts).base();
  KnotWeights kept{static_cast<int>(first - sharp.begin()) - kMargin, {first, end}};
  for (double& weight : kept.weights) weight = counts(weight) ? weight : 0;
  const double sum = std::accumulate(kept.weights.begin(), kept.weights.end(), 0.0);
  for (double& weight : kept.weights) weight /= sum;
  return kept;
}

// Compares the taps with the weights that the three steps give together, for outputs at evenly
// spread places between two knots.
double error_at_rate(std::span<const float> taps, const Spline& spline, const KnotWeights& low) {
  constexpr int kMostPlaces = 8;
  const int margin = 12 * spline.step();
  double worst = 0;
  for (int p = 0; p < spline.step(); p += ceil_div(spline.step(), kMostPlaces)) {
    const Span near = spline.knots(p);
    std::vector<double> of_knots(low.weights.size() + near.size() - 1);
    for (int k = near.begin; k < near.end; ++k) {
      for (std::size_t j = 0; j < low.weights.size(); ++j) {
        of_knots[k - near.begin + j] += spline.at(p, k) * low.weights[j] / spline.step();
      }
    }
    std::vector<double> differences(taps.size() + 2 * margin);
    for (int j = 0; j < std::ssize(of_knots); ++j) {
      const int knot = near.begin + low.first + j;
      const Span support = spline.support(knot);
      for (int i = support.begin; i < support.end; ++i) {
        differences[margin + i] += of_knots[j] * spline.at(i, knot);
      }
    }
    for (int i = 0; i < std::ssize(taps); ++i) differences[margin + p + i] -= taps[i];
    Changes changes;
    for (const double difference : differences) changes.add(difference);
    worst = std::max(worst, changes.error());
  }
  return worst;
}

// Knots go on beyond the picture, where the filter's edge rule says what they read.
Resample shrinking(const Filter& mean, int from, const Spline& spline, Span knots) {
  Resample table{.axis = mean.axis, .starts = {0}};
  std::vector<double> weights;
  for (int knot = knots.begin; knot < knots.end; ++knot) {
    const Span support = spline.support(knot);
    const auto pixel = [&](int i) { return edge_index(i + mean.offset, from, mean.edge); };
    Span read;
    for (int i = support.begin; i < support.end; ++i) read = hull(read, {pixel(i), pixel(i) + 1});
    weights.assign(read.size(), 0);
    for (int i = support.begin; i < support.end; ++i) {
      weights[pixel(i) - read.begin] += spline.at(i, knot) / spline.step();
    }
    table.first.push_back(read.begin);
    table.weights.insert(table.weights.end(), weights.begin(), weights.end());
    table.starts.push_back(static_cast<int>(table.weights.size()));
  }
  return table;
}

// Every output has four taps, though some have no use for the last: loops like them alike.
Resample enlarging(Axis axis, int to, const Spline& spline) {
  Resample table{.axis = axis, .starts = {0}};
  for (int p = 0; p < to; ++p) {
    const Span knots = spline.knots(p);
    table.first.push_back(knots.begin + 1);
    for (int k = knots.begin; k < knots.begin + 4; ++k) {
      table.weights.push_back(k < knots.end ? static_cast<float>(spline.at(p, k)) : 0);
    }
    table.starts.push_back(static_cast<int>(table.weights.size()));
  }
  return table;
}

double deviation(std::span<const float> taps) {
  double mean = 0;
  double square = 0;
  for (int i = 0; i < std::ssize(taps); ++i) {
    mean += 1.0 * taps[i] * i;
    square += 1.0 * taps[i] * i * i;
  }
  return std::sqrt(std::max(square - mean * mean, 0.0));
}

}  // namespace

std::optional<LowerRate> at_lower_rate(const Filter& mean, int from, int to, double allowed) {
  constexpr double kLongestStep = 0.72;  // in deviations: beyond it, even a Gaussian aliases
  constexpr int kResampleCost = 12;      // of shrinking and enlarging, in taps
  const std::span<const float> taps = mean.weights;
  if (mean.dilation != 1) return std::nullopt;

  for (int step = static_cast<int>(kLongestStep * deviation(taps)); step >= 2;
       step = step * 5 / 6) {
    const Spline spline(step);
    const KnotWeights low =
        weights_at_knots(taps, spline, std::min(allowed / 16, 0.1 * step / taps.size()));
    const Span filtered{-1, (to - 1) / step + 3};
    const Span shrunk{filtered.begin + low.first, filtered.end + low.knots().end - 1};
    const double work =
        1.0 * kResampleCost * shrunk.size() * step + 1.0 * filtered.size() * low.weights.size();
    if (work > 1.0 * to * taps.size() || error_at_rate(taps, spline, low) > allowed) continue;
    return LowerRate{shrinking(mean, from, spline, shrunk),
                     {mean.axis, {low.weights.begin(), low.weights.end()}},
                     filtered.size(),
                     enlarging(mean.axis, to, spline)};
  }
  return std::nullopt;
}

}  // namespace pixwind::plan
