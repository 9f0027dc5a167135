#include "ops/scans/shape/upright.h"

#include <algorithm>
#include <cmath>

namespace pixwind::ops {
namespace {

// The lead, in standard deviations of a fair coin, that gives a confidence of a half.
constexpr double kConvincingLead = 3.5;
constexpr double kVetoingLead = 1.5;

double lead_of(int ayes, int noes) {
  return (ayes - noes) / std::sqrt(std::max(1, ayes + noes));
}

// How far the dots beside letters' feet outnumber those beside their tops.
double lead_of_stops(const Marks& marks, const TextLines& lines) {
  const std::vector<Rect> dots = marks.dots();  // by their top rows
  const int height = marks.text_height();
  const auto top_of = [](const Rect& dot) { return dot.y.begin; };
  int low = 0;
  int high = 0;
  for (const TextLine& line : lines.all()) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const Rect& letter = line[i];
      // A stop has a space on its far side, which the dot of an i and a broken serif have not.
      const int before = i > 0 ? line[i - 1].x.end : letter.x.begin - 2 * height;
      const int after = i + 1 < line.size() ? line[i + 1].x.begin : letter.x.end + 2 * height;
      if (letter.x.begin - before < height && after - letter.x.end < height) continue;
      auto dot = std::ranges::lower_bound(dots, letter.y.begin - height / 2, {}, top_of);
      for (; dot != dots.end() && dot->y.begin < letter.y.end; ++dot) {
        const double x = middle_of(dot->x);
        const double place = (middle_of(dot->y) - letter.y.begin) / letter.y.size();
        const bool follows =
            x > letter.x.end && x < letter.x.end + 0.6 * height && after - letter.x.end >= height;
        const bool leads = x < letter.x.begin && x > letter.x.begin - 0.6 * height &&
                           letter.x.begin - before >= height;
        if (follows && place > 0.7) ++low;
        if (leads && place < 0.3) ++high;
      }
    }
  }
  return lead_of(low, high);
}

}  // namespace

double uprightness(const Marks& marks, const TextLines& lines) {
  if (!lines.is_print()) return 0;
  const double letters = lead_of(lines.alignment().only_feet, lines.alignment().only_tops);
  const double stops = lead_of_stops(marks, lines);
  const bool is_vetoed = letters * stops < 0 && std::fabs(stops) >= kVetoingLead;
  const double lead = is_vetoed ? stops : letters + stops;
  return lead / (std::fabs(lead) + kConvincingLead);
}

}  // namespace pixwind::ops
