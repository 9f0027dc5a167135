#include "backends/reference/samples.h"

namespace pixwind::reference {

void count(const ImageView& rows, plan::Tally& tally) {
  const SampleType type = rows.layout.type;
  for_each_pixel(rows.layout, [&](int x, int y) {
    for (int c = 0; c < rows.layout.channels; ++c) {
      const float levels = sample(rows, x, y, c);
      if (type == SampleType::F32) {
        tally.add_extremes(c, levels, levels);
      } else {
        const float stored = type == SampleType::U8 ? levels : levels * plan::kU16PerLevel;
        ++tally.counts[c * plan::Tally::bins(type) + std::lround(stored)];
      }
    }
  });
}

}  // namespace pixwind::reference
