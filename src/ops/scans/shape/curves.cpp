#include "ops/scans/shape/curves.h"

#include <algorithm>
#include <cmath>

#include "ops/scans/grid.h"

namespace pixwind::ops {
namespace {

constexpr std::size_t kLettersInLongLine = 12;
constexpr int kFewestLongLines = 6;

// In heights of a small letter. Descenders hang by 0.4, and so count for little in the fit.
constexpr double kOnBaseline = 0.12;
constexpr double kOnMargin = 0.4;
constexpr double kLeastShareOnBaseline = 0.6;
constexpr double kLeastShareOnMargin = 0.4;
constexpr double kSteepestMargin = 0.25;

// A book's page curls sharply towards its spine, and changes slowly from top to bottom.
constexpr int kDegreeAcross = 5;
constexpr int kDegreeDown = 3;
constexpr int kTerms = kDegreeAcross * (kDegreeDown + 1);
constexpr double kStiffness = 1e-5;  // for each letter: keeps the surface flat where no text is

using Terms = std::array<double, kTerms>;
using Baseline = std::vector<Spot>;

// Gaussian elimination, which needs no pivoting since the matrix is positive definite.
Terms solved(std::array<Terms, kTerms> matrix, Terms values) {
  for (int i = 0; i < kTerms; ++i) {
    for (int row = 0; row < kTerms; ++row) {
      if (row == i) continue;
      const double factor = matrix[row][i] / matrix[i][i];
      for (int column = i; column < kTerms; ++column)
        matrix[row][column] -= factor * matrix[i][column];
      values[row] -= factor * values[i];
    }
  }
  for (int i = 0; i < kTerms; ++i) values[i] /= matrix[i][i];
  return values;
}

/// How far the lines have sunk at each place, against the middle of the text: a polynomial.
class Sag {
 public:
  /// By least squares, in rounds that each give less weight to the letters that fitted badly.
  Sag(const std::vector<Baseline>& lines, int text_height) : least_(lines[0][0]), most_(least_) {
    for (const Baseline& line : lines) {
      for (const Spot foot : line) {
        least_ = {std::min(least_.x, foot.x - text_height),
                  std::min(least_.y, foot.y - text_height)};
        most_ = {std::max(most_.x, foot.x + text_height), std::max(most_.y, foot.y + text_height)};
      }
    }
    for (const double tolerance : {100.0, 4.0, 2.0, 1.0, 1.0})
      refit(lines, tolerance * kOnBaseline * text_height);
  }

  double at(Spot spot) const {
    const Terms terms = terms_at(spot);
    double sum = 0;
    for (int i = 0; i < kTerms; ++i) sum += factors_[i] * terms[i];
    return sum;
  }

  /// How far each letter is from its line, once the sag is taken out.
  std::vector<double> misses(const Baseline& line) const {
    std::vector<double> rows;
    for (const Spot foot : line) rows.push_back(foot.y - at(foot));
    const double usual = median_of(rows);
    for (double& row : rows) row -= usual;
    return rows;
  }

 private:
  // Beyond the text a polynomial runs wild, so it keeps the value that it has at the text's edge.
  Terms terms_at(Spot spot) const {
    const double x = std::clamp(2 * (spot.x - least_.x) / (most_.x - least_.x) - 1, -1.0, 1.0);
    const double y = std::clamp(2 * (spot.y - least_.y) / (most_.y - least_.y) - 1, -1.0, 1.0);
    Terms terms{};
    for (int i = 0; i < kTerms; ++i) {
      terms[i] = i >= kDegreeAcross ? terms[i - kDegreeAcross] * y : i > 0 ? terms[i - 1] * x : x;
    }
    return terms;
  }

  // Each line's own height is unknown, and drops out when its means are taken off.
  void refit(const std::vector<Baseline>& lines, double tolerance_px) {
    std::array<Terms, kTerms> matrix{};
    Terms values{};
    for (const Baseline& line : lines) {
      const std::vector<double> missed = misses(line);
      Terms sums{};
      double weights = 0;
      double rows = 0;
      for (std::size_t k = 0; k < line.size(); ++k) {
        const double weight = 1 / (1 + missed[k] * missed[k] / (tolerance_px * tolerance_px));
        const Terms terms = terms_at(line[k]);
        weights += weight;
        rows += weight * line[k].y;
        for (int i = 0; i < kTerms; ++i) {
          sums[i] += weight * terms[i];
          values[i] += weight * terms[i] * line[k].y;
          for (int j = 0; j < kTerms; ++j) matrix[i][j] += weight * terms[i] * terms[j];
        }
      }
      for (int i = 0; i < kTerms; ++i) {
        values[i] -= sums[i] * rows / weights;
        for (int j = 0; j < kTerms; ++j) matrix[i][j] -= sums[i] * sums[j] / weights;
        matrix[i][i] += kStiffness * static_cast<double>(line.size());
      }
    }
    factors_ = solved(matrix, values);
  }

  Spot least_;
  Spot most_;
  Terms factors_{};
};

/// A straight edge of the text.
struct Margin {
  double x = 0;  ///< In row 0.
  double slope = 0;

  double at(double y) const { return x + slope * y; }
};

// Of the lines through two ends that lie far apart, the one that most other ends lie on.
std::optional<Margin> margin_through(std::vector<Spot> ends, int text_height) {
  constexpr std::size_t kMostTrials = 40;  // for each of the two ends
  std::ranges::stable_sort(ends, {}, &Spot::y);
  const double height = ends.back().y - ends.front().y;
  const std::size_t step = ends.size() / kMostTrials + 1;
  std::optional<Margin> best;
  double most = std::max<double>(kFewestLongLines - 1,
                                 kLeastShareOnMargin * static_cast<double>(ends.size()));
  for (std::size_t i = 0; i < ends.size(); i += step) {
    for (std::size_t j = i + 1; j < ends.size(); j += step) {
      if (ends[j].y - ends[i].y <= height / 2) continue;
      const double slope = (ends[j].x - ends[i].x) / (ends[j].y - ends[i].y);
      const Margin margin{ends[i].x - slope * ends[i].y, slope};
      double score = 0;
      for (const Spot end : ends) {
        const double miss = (end.x - margin.at(end.y)) / (kOnMargin * text_height);
        score += std::max(0.0, 1 - miss * miss);
      }
      if (score > most && std::fabs(slope) < kSteepestMargin)
        std::tie(best, most) = std::pair(margin, score);
    }
  }
  return best;
}

// Both margins. One that was not found, as on the ragged side, runs parallel to the other.
std::array<Margin, 2> margins_of(const TextLines& lines, int text_height, Size page,
                                 const SpotMap& level) {
  std::vector<Spot> starts;
  std::vector<Spot> ends;
  for (const TextLine& line : lines.all()) {
    if (line.size() < kLettersInLongLine) continue;
    starts.push_back(level({1.0 * line.front().x.begin, middle_of(line.front().y)}));
    ends.push_back(level({1.0 * line.back().x.end, middle_of(line.back().y)}));
  }
  const std::optional<Margin> left = margin_through(starts, text_height);
  const std::optional<Margin> right = margin_through(ends, text_height);
  const auto is_apart = [&](double y) { return right->at(y) - left->at(y) > page.width / 5.0; };
  if (left && right && is_apart(-0.5 * page.height) && is_apart(1.5 * page.height))
    return {*left, *right};
  const double slope = left.value_or(right.value_or(Margin{})).slope;
  return {{{0, slope}, {1.0 * page.width, slope}}};
}

}  // namespace

std::optional<Flattening> find_flattening(const TextLines& lines, int text_height, Size page) {
  const auto is_long = [](const TextLine& line) { return line.size() >= kLettersInLongLine; };
  if (!lines.is_print() || std::ranges::count_if(lines.all(), is_long) < kFewestLongLines)
    return std::nullopt;
  const double degrees = median_of(lines.slopes());
  const SpotMap turn = turning(page, degrees);
  std::vector<Baseline> baselines;
  for (const TextLine& line : lines.all()) {
    if (line.size() < kLettersInLongLine / 2) continue;
    Baseline& feet = baselines.emplace_back();
    for (const Rect& letter : line) feet.push_back(turn({middle_of(letter.x), 1.0 * letter.y.end}));
  }
  const Sag sag(baselines, text_height);

  double letters = 0;
  double on_baseline = 0;
  std::vector<double> bends;
  for (const Baseline& line : baselines) {
    for (const double miss : sag.misses(line)) {
      ++letters;
      if (std::fabs(miss) <= std::max(1.0, kOnBaseline * text_height)) ++on_baseline;
    }
    if (line.size() < kLettersInLongLine) continue;
    std::vector<double> sags;
    for (const Spot foot : line) sags.push_back(sag.at(foot));
    bends.push_back((std::ranges::max(sags) - std::ranges::min(sags)) / text_height);
  }
  if (on_baseline < kLeastShareOnBaseline * letters) return std::nullopt;
  std::ranges::sort(bends);

  const SpotMap level = [=](Spot spot) {
    const Spot turned = turn(spot);
    return Spot{turned.x, turned.y - sag.at(turned)};
  };
  const std::array<Margin, 2> margins = margins_of(lines, text_height, page, level);
  // Moves a column from between the margins in one row to between those in another.
  const auto carry = [margins](double x, double from_y, double to_y) {
    const double share =
        (x - margins[0].at(from_y)) / (margins[1].at(from_y) - margins[0].at(from_y));
    return std::lerp(margins[0].at(to_y), margins[1].at(to_y), share);
  };
  const double middle = page.height / 2.0;
  return Flattening{.forward =
                        [=](Spot spot) {
                          const Spot levelled = level(spot);
                          return Spot{carry(levelled.x, levelled.y, middle), levelled.y};
                        },
                    .back =
                        [=, turn_back = turning(page, -degrees)](Spot spot) {
                          Spot turned{carry(spot.x, middle, spot.y), spot.y};
                          // The sag changes slowly from row to row, so this converges quickly.
                          for (int round = 0; round < 4; ++round)
                            turned.y = spot.y + sag.at(turned);
                          return turn_back(turned);
                        },
                    .bend = bends[bends.size() * 4 / 5]};
}

}  // namespace pixwind::ops
