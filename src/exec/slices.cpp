#include "exec/slices.h"

#include <algorithm>

#include "base/stopwatch.h"
#include "exec/bands.h"

namespace pixwind::exec {
namespace {

constexpr double kFirstSliceCost = 1e9;  // some 25 ms of one core; later slices go by the clock
constexpr double kWantedSliceMs = 50;

}  // namespace

Slicer::Slicer(const plan::Segment& segment, double progress)
    : segment_(segment), progress_(progress), slice_rows_(segment.layout().height) {
  if (watch_ == nullptr) return;
  const double cost = segment.cost({{0, segment.layout().width}, {0, slice_rows_}});
  if (cost > kFirstSliceCost) resize(slice_rows_ * kFirstSliceCost / cost);
}

void Slicer::work_through(Span rows, const std::function<void(Span)>& work) {
  if (watch_ == nullptr) return work(rows);
  for (Span slice{rows.begin, rows.begin}; slice.end < rows.end;) {
    slice = {slice.end, std::min(slice.end + slice_rows_, rows.end)};
    const Stopwatch stopwatch;
    work(slice);
    if (slice.end < rows.end) {
      resize(slice.size() * kWantedSliceMs / std::max(stopwatch.elapsed_ms(), 1.0));
    }
    watch_->advance(progress_ * slice.size() / segment_.layout().height);
    watch_->check();
  }
}

void Slicer::resize(double rows) {
  const double height = segment_.layout().height;
  slice_rows_ = economical_rows(segment_, static_cast<int>(std::clamp(rows, 1.0, height)));
}

}  // namespace pixwind::exec
