#pragma once

#include <functional>

#include "core/watch.h"
#include "plan/segment.h"

namespace pixwind::exec {

/// Keeps a pass in touch with the calling thread's Watch, by cutting bands that would take long
/// into slices. Without a watch, it cuts nothing.
class Slicer {
 public:
  /// `progress` is what the whole pass counts for, as in Watch::advance().
  Slicer(const plan::Segment& segment, double progress);

  /// Calls `work` for slices of the rows, in order.
  void work_through(Span rows, const std::function<void(Span)>& work);

 private:
  void resize(double rows);

  const plan::Segment& segment_;
  const double progress_;
  Watch* const watch_ = Watch::current();
  int slice_rows_;
};

}  // namespace pixwind::exec
