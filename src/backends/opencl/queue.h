#pragma once

#include <optional>

#include "backends/opencl/device.h"

namespace pixwind::opencl {

using Size = std::array<int, 2>;

/// An in-order command queue, with pinned memory that its transfers go through: a device reads and
/// writes that several times as fast as ordinary memory. Work is done only once finish() returns,
/// and until then the host memory that it names must stay as it is.
class Queue {
 public:
  explicit Queue(Device& device);
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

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

  /// These return when the copy is done.
  void write(const void* from, const Memory& to, std::size_t bytes);
  void read(const Memory& from, void* to, std::size_t bytes);

  /// `groups` work-groups of `group` work-items each, numbered across from `first_item`.
  void launch(cl_kernel kernel, const Arguments& arguments, Size groups, Size group,
              int first_item = 0);

  /// Lets the device start, without waiting.
  void flush();
  void finish();

  /// Waits, and forgets what was to be delivered. Returns whether the queue is still sound.
  bool abandon() noexcept;

 private:
  /// Pinned memory, which one transfer uses at a time.
  struct Stage {
    Owned<cl_mem> buffer;
    std::byte* data = nullptr;
    std::size_t capacity = 0;
  };

  struct Delivery {
    ImageView from;
    MutableImageView to;
  };

  std::byte* next_stage(std::size_t bytes);
  void release(Stage& stage) noexcept;
  std::optional<Band> shared(const Band& band, Span rows, cl_mem_flags access);

  Device& device_;
  Owned<cl_command_queue> queue_;
  bool is_busy_ = false;
  std::vector<std::shared_ptr<Memory>> in_use_;
  std::vector<Stage> stages_;
  std::size_t stages_in_use_ = 0;
  std::vector<Delivery> deliveries_;
};

}  // namespace pixwind::opencl
