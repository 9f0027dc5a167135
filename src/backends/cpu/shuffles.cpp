#include "backends/cpu/shuffles.h"

#include <algorithm>

namespace pixwind::cpu {

ColumnShuffles::ColumnShuffles(std::span<const int> columns, int pixel_bytes)
    : columns_(columns), pixel_bytes_(pixel_bytes) {
  const int width = static_cast<int>(columns.size());
  const int most_pixels = Shuffle::kBytes / pixel_bytes;
  int copied = 0;
  for (int x = 1; x < width; ++x) copied += columns[x] == columns[x - 1] + 1 ? 1 : 0;
  if (most_pixels < 2 || 10 * copied > 9 * width || std::ranges::min(columns) < 0) return;

  for (int x = 0; x < width;) {
    Span read{columns[x], columns[x] + 1};
    int end = x + 1;
    for (; end < std::min(width, x + most_pixels); ++end) {
      const Span wider = hull(read, {columns[end], columns[end] + 1});
      if (wider.size() > most_pixels) break;
      read = wider;
    }
    Shuffle& shuffle = shuffles_.emplace_back(Shuffle{read.begin * pixel_bytes, x * pixel_bytes});
    for (std::uint8_t* place = shuffle.order.data(); x < end; ++x) {
      for (int byte = 0; byte < pixel_bytes; ++byte)
        *place++ = (columns[x] - read.begin) * pixel_bytes + byte;
    }
  }
  if (3 * std::ssize(shuffles_) > 2 * width) shuffles_.clear();
}

std::pair<std::span<const Shuffle>, Span> ColumnShuffles::within(Span wanted) const {
  if (shuffles_.empty()) return {};
  // The inputs of the two ends stand for the hull, which can only be wider.
  const int input_end =
      (std::max(columns_[wanted.begin], columns_[wanted.end - 1]) + 1) * pixel_bytes_;
  const auto fits = [&](const Shuffle& shuffle) {
    return shuffle.from + Shuffle::kBytes <= input_end &&
           shuffle.to + Shuffle::kBytes <= wanted.end * pixel_bytes_;
  };
  auto first = std::ranges::lower_bound(shuffles_, wanted.begin * pixel_bytes_, {}, &Shuffle::to);
  // The last one is left out, so that each has a next one to tell where it ends.
  const auto last = shuffles_.end() - 1;
  first = std::find_if(std::min(first, last), last, fits);
  const auto end = std::find_if_not(first, last, fits);
  return {{first, end}, {first->to / pixel_bytes_, end->to / pixel_bytes_}};
}

}  // namespace pixwind::cpu
