#pragma once

#include <vector>

#include "backends/backend.h"
#include "core/limits.h"
#include "pixwind/report.h"
#include "plan/graph.h"

namespace pixwind::exec {

struct ExecutorSettings {
  int threads = 1;
  int band_rows = 0;  ///< 0 lets the executor choose.
  const Limits* limits = nullptr;
  std::vector<PassReport>* passes = nullptr;  ///< Gets an entry for each segment that runs.
};

/// Plans a picture and moves its bands from the sources, through a back end, to their destination.
class Executor {
 public:
  Executor(Backend& backend, const ExecutorSettings& settings)
      : backend_(backend), settings_(settings) {}

  /// Streams the picture into `sink`, and finishes that.
  void run(const plan::NodePtr& picture, RowSink& sink);

  /// Fills `whole`, which has the picture's layout and overlaps none of its sources.
  void run(const plan::NodePtr& picture, const Band& whole);

 private:
  // Exactly one of `sink` and `whole` is given.
  void run_plan(const plan::NodePtr& picture, RowSink* sink, const Band* whole);
  void run_segment(const plan::Segment& segment, RowSink* sink, const Band* whole);
  void hold_streams_read_twice(const std::vector<plan::Segment>& segments);
  void check_room(std::int64_t bytes, const Layout& layout) const;

  Backend& backend_;
  ExecutorSettings settings_;
};

}  // namespace pixwind::exec
