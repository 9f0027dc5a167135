#include "ops/scans/text_lines.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "ops/scans/grid.h"

namespace pixwind::ops {
namespace {

// In heights of a small letter: more than a space in justified text, and less than most gutters.
constexpr double kWidestSpace = 2.2;
constexpr double kLeastSharedHeight = 0.55;  // of the shorter letter; a "p" and a "b" share 0.7
constexpr double kMostUnequalHeights = 2.2;
constexpr std::size_t kShortestLine = 4;  // letters

// In the shorter letter's heights. Round letters overshoot by 0.03, and ascenders rise by 0.4.
constexpr double kInLine = 0.1;
constexpr double kOutOfLine = 0.22;

// Of the pairs of neighbours, over 0.8 are in line in books and receipts, and mostly under 0.6 in
// the handwriting of the DIBCO contests.
constexpr double kLevelInPrint = 0.7;
constexpr int kFewestPrintedLetters = 24;

/// A letter's nearest neighbour on one side.
struct Link {
  int letter = -1;
  int gap = std::numeric_limits<int>::max();
};

struct Links {
  std::vector<Link> left;
  std::vector<Link> right;
};

bool may_follow(const Rect& letter, const Rect& next) {
  const int shorter = std::min(letter.y.size(), next.y.size());
  return next.x.end > letter.x.end &&
         overlap(letter.y, next.y).size() >= kLeastSharedHeight * shorter &&
         std::max(letter.y.size(), next.y.size()) <= kMostUnequalHeights * shorter;
}

Links link_letters(std::span<const Rect> letters, int text_height) {
  // Sorted into strips of rows and then from left to right, neighbours are found by bisection.
  const int strip_rows = 2 * std::max(text_height, 1);
  const auto place = [&](int i) {
    return std::pair(static_cast<int>(middle_of(letters[i].y)) / strip_rows, letters[i].x.begin);
  };
  std::vector<int> order(letters.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, place);

  Links links{std::vector<Link>(letters.size()), std::vector<Link>(letters.size())};
  for (const int i : order) {
    const Rect& letter = letters[i];
    const int farthest = letter.x.end + static_cast<int>(kWidestSpace * text_height);
    for (int strip = place(i).first - 1; strip <= place(i).first + 1; ++strip) {
      auto next = std::ranges::upper_bound(order, std::pair(strip, letter.x.begin), {}, place);
      for (; next != order.end() && place(*next) <= std::pair(strip, farthest); ++next) {
        if (!may_follow(letter, letters[*next])) continue;
        const int gap = letters[*next].x.begin - letter.x.end;
        if (gap < links.right[i].gap) links.right[i] = {*next, gap};
        if (gap < links.left[*next].gap) links.left[*next] = {i, gap};
      }
    }
  }
  return links;
}

std::vector<Rect> transposed(std::span<const Rect> letters) {
  std::vector<Rect> boxes;
  boxes.reserve(letters.size());
  for (const Rect& letter : letters) boxes.push_back({letter.y, letter.x});
  return boxes;
}

// Rows for each column, of the straight line that fits the letters' centres best.
double slope_through(std::span<const Rect> letters) {
  double mean_x = 0;
  for (const Rect& letter : letters) mean_x += middle_of(letter.x);
  mean_x /= static_cast<double>(letters.size());
  double squares = 0;
  double products = 0;
  for (const Rect& letter : letters) {
    const double x = middle_of(letter.x) - mean_x;
    squares += x * x;
    products += x * middle_of(letter.y);
  }
  return products / squares;
}

void add_alignment(std::span<const Rect> line, Alignment& alignment) {
  constexpr std::size_t kReach = 6;  // letters to either side that give the slope
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Rect& a = line[i - 1];
    const Rect& b = line[i];
    const std::size_t first = i - std::min(i, kReach);
    const double slope =
        slope_through(line.subspan(first, std::min(i + kReach, line.size()) - first));
    const double fall = slope * (middle_of(b.x) - middle_of(a.x));
    const double tops = std::fabs(b.y.begin - a.y.begin - fall);
    const double feet = std::fabs(b.y.end - a.y.end - fall);
    const int height = std::min(a.y.size(), b.y.size());
    ++alignment.pairs;
    if (std::min(tops, feet) > std::max(1.2, kInLine * height)) continue;
    ++alignment.level;
    if (std::max(tops, feet) < std::max(2.0, kOutOfLine * height)) continue;
    ++(feet < tops ? alignment.only_feet : alignment.only_tops);
  }
}

}  // namespace

TextLines::TextLines(std::span<const Rect> letters, int text_height) {
  const Links links = link_letters(letters, text_height);
  const auto next_of = [&](int i) {
    const int next = links.right[i].letter;
    return next >= 0 && links.left[next].letter == i ? next : -1;
  };
  for (int first = 0; first < std::ssize(letters); ++first) {
    const int before = links.left[first].letter;
    if (before >= 0 && next_of(before) == first) continue;
    TextLine line;
    for (int i = first; i >= 0; i = next_of(i)) line.push_back(letters[i]);
    if (line.size() < kShortestLine) continue;
    letter_count_ += static_cast<int>(line.size());
    add_alignment(line, alignment_);
    lines_.push_back(std::move(line));
  }
}

bool TextLines::is_print() const {
  return letter_count_ >= kFewestPrintedLetters &&
         alignment_.level >= kLevelInPrint * alignment_.pairs;
}

std::vector<double> TextLines::slopes() const {
  std::vector<double> degrees;
  for (const TextLine& line : lines_) {
    const std::size_t half = line.size() / 2;
    for (std::size_t i = 0; i < half && half >= kShortestLine; ++i) {
      const Rect& a = line[i];
      const Rect& b = line[i + half];
      degrees.push_back(std::atan2(a.y.end - b.y.end, middle_of(b.x) - middle_of(a.x)) * 180 /
                        std::numbers::pi);
    }
  }
  return degrees;
}

bool is_print_either_way(std::span<const Rect> letters, int text_height) {
  return TextLines(letters, text_height).is_print() ||
         TextLines(transposed(letters), text_height).is_print();
}

double tilt_either_way(std::span<const Rect> letters, int text_height) {
  const bool is_sideways = share_in_columns(letters, text_height) > 0.5;
  std::vector<double> tilts =
      (is_sideways ? TextLines(transposed(letters), text_height) : TextLines(letters, text_height))
          .slopes();
  for (double& tilt : tilts) tilt = std::fabs(tilt);
  return median_of(tilts);
}

double share_in_columns(std::span<const Rect> letters, int text_height) {
  const Links across = link_letters(letters, text_height);
  const Links down = link_letters(transposed(letters), text_height);
  int in_rows = 0;
  int in_columns = 0;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const int beside = std::min(across.left[i].gap, across.right[i].gap);
    const int above = std::min(down.left[i].gap, down.right[i].gap);
    if (beside != above) ++(beside < above ? in_rows : in_columns);
  }
  return 1.0 * in_columns / std::max(1, in_rows + in_columns);
}

}  // namespace pixwind::ops
