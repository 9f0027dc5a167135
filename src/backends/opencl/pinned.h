#pragma once

#include "backends/opencl/api.h"

namespace pixwind::opencl {

/// Host memory that a device reads and writes several times as fast as ordinary memory, and without
/// making the host wait. Pinning costs about half a millisecond a megabyte, so it is kept and
/// reused.
class PinnedMemory {
 public:
  /// The context and the queue outlive it.
  PinnedMemory(cl_context context, cl_command_queue queue) : context_(context), queue_(queue) {}
  ~PinnedMemory() { release(); }
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;

  /// Room for at least `bytes`. Growing loses the contents.
  std::byte* reserve(std::size_t bytes);

 private:
  void release() noexcept;

  cl_context context_;
  cl_command_queue queue_;
  Owned<cl_mem> buffer_;
  std::byte* data_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace pixwind::opencl
