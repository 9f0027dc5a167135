#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "backends/opencl/device.h"
#include "backends/opencl/pinned.h"
#include "base/stopwatch.h"

namespace pixwind::opencl {

using Size = std::array<int, 2>;

/// An in-order command queue, with pinned memory that its transfers go through: a device reads and
/// writes that several times as fast as ordinary memory. Work is done only once finish() returns,
/// and until then the host memory that it names must stay as it is.
class Queue {
 public:
  explicit Queue(Device& device);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  cl_command_queue get() const { return queue_.get(); }

  /// A buffer for this queue's work, which lasts until that is finished.
  std::shared_ptr<Memory> scratch(std::size_t bytes);

  /// The same, filled with zeros. `bytes` is a multiple of 4.
  std::shared_ptr<Memory> zeros(std::size_t bytes);

  /// Copies from or to pinned memory, without waiting. An upload goes into a scratch buffer.
  std::shared_ptr<Memory> start_upload(std::span<const std::byte> pinned);
  void start_download(const Memory& from, void* pinned, std::size_t bytes);

  /// Rows for this queue's work. Their memory is used again once no band refers to it.
  Band allocate(const Layout& picture, Span rows);

  /// Some rows of a band, on the device: the band itself, its host memory if the device shares
  /// that, or else a copy.
  Band with_rows(const Band& band, Span rows);

  /// Where to compute a band; deliver() must follow.
  Band in_place_of(const Band& band);
  void deliver(const Band& computed, const Band& band);

  /// Copies host rows into a band on the device, which has their width.
  void upload(const ImageView& from, const Band& to);

  /// Between two bands on the device that have one layout.
  void copy(const Band& from, const Band& to);

  /// These return when the copy is done.
  void write(const void* from, const Memory& to, std::size_t bytes);
  void read(const Memory& from, void* to, std::size_t bytes);

  /// `groups` work-groups of `group` work-items each, numbered across from `first_item`.
  void launch(cl_kernel kernel, const Arguments& arguments, Size groups, Size group,
              int first_item = 0);

  /// Lets the device start, without waiting.
  void flush();
  void finish();

  /// The same, but the thread sleeps where a driver would spin, and so may return a little later.
  void finish_asleep();

  /// Waits, and forgets what was to be delivered. Returns whether the queue is still sound.
  bool abandon() noexcept;

 private:
  struct Delivery {
    ImageView from;
    MutableImageView to;
  };

  std::byte* next_stage(std::size_t bytes);
  std::optional<Band> shared(const Band& band, Span rows, cl_mem_flags access);

  Device& device_;
  Owned<cl_command_queue> queue_;
  bool is_busy_ = false;
  std::vector<std::shared_ptr<Memory>> in_use_;
  std::vector<std::span<const std::byte>> shared_;  // the host memory under buffers in use
  std::deque<PinnedMemory> stages_;                 // one transfer uses each at a time
  std::size_t stages_in_use_ = 0;
  std::vector<Delivery> deliveries_;
};

/// Times work on a queue, which means waiting for it.
class QueueTimer {
 public:
  QueueTimer(Queue& queue, bool enabled) : queue_(queue), enabled_(enabled) {}

  void add_to(double& total_ms) {
    if (!enabled_) return;
    queue_.finish();
    total_ms += std::exchange(stopwatch_, {}).elapsed_ms();
  }

 private:
  Queue& queue_;
  bool enabled_;
  Stopwatch stopwatch_;
};

}  // namespace pixwind::opencl
