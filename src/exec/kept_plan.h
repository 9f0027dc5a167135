#pragma once

#include <memory>
#include <span>
#include <vector>

#include "backends/backend.h"

namespace pixwind::exec {

/// Whether a segment is so little work that no GPU is worth asking, and preparing it is much of its
/// time.
bool is_small(const plan::Segment& segment);

/// A plan that runs again and again, on other pixels. It keeps the CPU's programs for its small
/// segments, which take longer to prepare than to run. One thread at a time may use it.
class KeptPlan {
 public:
  explicit KeptPlan(std::vector<plan::Segment> segments) : segments_(std::move(segments)) {}

  const std::vector<plan::Segment>& segments() const { return segments_; }

  /// For each segment, its program on this CPU back end, or null.
  std::span<const std::unique_ptr<Program>> programs_for(const std::shared_ptr<Backend>& cpu);

  /// Lets go of the pictures that a run has left between the segments.
  void release_pictures();

 private:
  const std::vector<plan::Segment> segments_;
  std::string cpu_name_;
  std::shared_ptr<Backend> cpu_;
  std::vector<std::unique_ptr<Program>> programs_;
};

}  // namespace pixwind::exec
