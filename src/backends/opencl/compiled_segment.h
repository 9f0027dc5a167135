#pragma once

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {

/// The most that one picture's rows should take on the device: a few are alive at once, and other
/// programs use it too.
std::int64_t largest_band_bytes(const DeviceFacts& facts);

/// A segment's kernels, built and with their tables on the device. Threads may use it at once.
class CompiledSegment {
 public:
  /// The segment outlives it.
  CompiledSegment(Device& device, const plan::Segment& segment);

  /// Adds to the queue all that fills `output`, as Program::run() takes it. If `times` is given,
  /// this waits for each launch to time it.
  void enqueue(Queue& queue, std::span<const Band> inputs, const Band& output,
               StepTimes* times) const;

  /// As Program's.
  std::string strategy() const;

  /// Of the largest whole picture that a launch reads or writes.
  std::int64_t largest_picture_bytes() const;

  /// Whether these rows are more than largest_band_bytes().
  bool is_too_large(const Layout& picture, int rows) const;

 private:
  struct Compiled {
    int step;
    cl_kernel kernel;
    Launch launch;
  };

  void enqueue_whole(Queue& queue, const Compiled& compiled,
                     const std::vector<Band>& results) const;
  void enqueue_tiles(Queue& queue, const Compiled& compiled, const Band& host, const Band& out,
                     Span columns) const;

  Device& device_;
  const plan::Segment& segment_;
  std::vector<int> last_reader_;  // for each step, the last one whose launch reads it
  std::vector<Compiled> compiled_;
};

}  // namespace pixwind::opencl
