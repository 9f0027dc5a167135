#include "exec/bands.h"

#include <algorithm>

namespace pixwind::exec {
namespace {

constexpr int kBandAlignment = 8;  // back ends compute rows in groups
constexpr double kTolerableRework = 1.15;

Rect middle_band(const Layout& layout, int rows) {
  const int top = (layout.height - rows) / 2;
  return {{0, layout.width}, {top, top + rows}};
}

// Whether neighbouring bands share little: neither work done twice, nor input rows copied along.
bool halos_are_small(const plan::Segment& segment, int rows) {
  const Layout& layout = segment.layout();
  const double share = 1.0 * rows / layout.height;
  const std::vector<Rect> regions = segment.regions(middle_band(layout, rows));
  for (int i = 0; i < segment.input_count(); ++i) {
    if (regions[i].y.size() > 2 * share * segment.steps[i].layout.height &&
        segment.source(i).stream && !segment.is_gathered_from(i)) {
      return false;
    }
  }
  return segment.cost(middle_band(layout, rows)) <=
         kTolerableRework * share * segment.cost(middle_band(layout, layout.height));
}

}  // namespace

int economical_rows(const plan::Segment& segment, int rows) {
  rows = round_up(rows, kBandAlignment);
  while (rows < segment.layout().height && !halos_are_small(segment, rows)) rows *= 2;
  return rows;
}

int choose_band_rows(const plan::Segment& segment, const BandSizes& sizes, bool streamed) {
  const int height = segment.layout().height;
  const auto rows_within = [&](const Layout& layout, std::int64_t bytes) {
    const double share = 1.0 * bytes / padded_stride_bytes(layout) / layout.height;
    return static_cast<int>(std::clamp(share * height, 1.0, 1.0 * height));
  };

  int rows = height;
  if (streamed) {
    rows = rows_within(segment.layout(), sizes.streamed_bytes);
    for (int i = 0; i < segment.input_count(); ++i) {
      rows = std::min(rows, rows_within(segment.steps[i].layout, sizes.streamed_bytes));
    }
    rows = economical_rows(segment, rows);
  }
  for (const plan::Step& step : segment.steps) {
    rows = std::min(rows, rows_within(step.layout, sizes.step_bytes));
  }
  return rows;
}

BandReader::BandReader(RowSource& stream, const std::vector<Rect>& needs) : stream_(stream) {
  for (const Rect& need : needs) {
    used_ = hull(used_, need);
    windows_.push_back(need.y);
  }
  for (std::size_t i = windows_.size() - 1; i > 0; --i) {
    windows_[i - 1].begin = std::min(windows_[i - 1].begin, windows_[i].begin);
  }
  for (std::size_t i = 1; i < windows_.size(); ++i) {
    windows_[i].end = std::max(windows_[i].end, windows_[i - 1].end);
  }
}

int BandReader::most_rows() const {
  int rows = 0;
  for (const Span window : windows_) rows = std::max(rows, window.size());
  return rows;
}

Band BandReader::next() {
  const Layout layout = stream_.info().layout;
  if (next_window_ == 0) stream_.use_only(used_);
  const Span window = windows_[next_window_++];
  if (window.end > next_row_) {
    skip_to(window.begin);
    Band band = Band::allocate(layout, window);
    if (const Span kept{window.begin, next_row_}; !kept.empty()) {
      copy_rows(previous_.view_of(kept), band.view_of(kept));
    }
    stream_.read(band.view_of({next_row_, window.end}));
    next_row_ = window.end;
    previous_ = std::move(band);
  }
  if (next_window_ == windows_.size()) skip_to(layout.height);
  return previous_;
}

void BandReader::skip_to(int row) {
  constexpr int kRowsAtOnce = 16;
  while (next_row_ < row) {
    const Span rows{next_row_, std::min(row, next_row_ + kRowsAtOnce)};
    stream_.read(Band::allocate(stream_.info().layout, rows).view);
    next_row_ = rows.end;
  }
}

}  // namespace pixwind::exec
