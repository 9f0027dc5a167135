#pragma once

#include <vector>

#include "backends/backend.h"
#include "core/limits.h"
#include "exec/journal.h"

namespace pixwind::exec {

/// What all the passes of a run have in common.
struct PassContext {
  Backend& backend;
  const Limits& limits;
  Journal& journal;
  int threads = 1;
  int band_rows = 0;  ///< 0 lets each pass choose.

  /// Throws ErrorCode::Limit if `rows` of the picture may not be in memory at once.
  void check_room(const Layout& picture, int rows) const;
};

/// Where a pass puts its result. Exactly one of the three is given.
struct Destination {
  RowSink* sink = nullptr;  ///< It is finished after the last row.
  const Band* whole = nullptr;
  Counter* counter = nullptr;

  /// The share of one of the run's results that is done once the rows are there.
  double progress = 0;
};

/// Moves a segment's bands from its sources, through the back end, to their destination.
/// `prepared`, if given, is the program of an equal segment.
void run_pass(plan::Segment segment, const Destination& to, const PassContext& context,
              Program* prepared = nullptr);

/// Reads a source that is a stream to its end, and makes it a picture held whole.
void hold_stream(const std::shared_ptr<Source>& source, const Layout& layout,
                 const PassContext& context);

/// Adds a step that copies a segment's only input. Only a back end can move pixels to or from its
/// device, and it needs a step to do so.
void append_copy(plan::Segment& segment);

/// `report`, with the segment's steps and their times.
PassReport report_of(const plan::Segment& segment, StepTimes times, PassReport report);

}  // namespace pixwind::exec
