#pragma once

#include "ops/job/job.h"

/// Operators whose result for a picture depends on the pictures around it.
namespace pixwind::ops {

/// Makes the results of such an operator, from the first to the last.
class FrameStep {
 public:
  virtual ~FrameStep() = default;

  /// Turns `picture` into its result. `next` is null for the last. It is the picture that the next
  /// call will get, and may be given other nodes for the same pixels.
  virtual void apply(Picture& picture, Picture* next, const Settings& settings) = 0;
};

/// Sends the list's pictures through `step` as their results are asked for. A result is held only
/// if a later one is asked for first, so memory does not grow with the number of frames.
void apply_in_order(Job& job, std::unique_ptr<FrameStep> step);

/// A copy of the picture's pixels on the host, in integers of `type`. It is read only once, unless
/// it is held.
Band host_pixels(const Picture& picture, int channels, SampleType type, const Job& job,
                 std::string_view purpose);

}  // namespace pixwind::ops
