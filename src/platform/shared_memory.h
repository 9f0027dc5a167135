#pragma once

#include <cstddef>
#include <span>

#include "platform/descriptor.h"

namespace pixwind::io {

/// Memory that another process maps too, by its descriptor. It has no name, and goes when both have
/// let go of it. Failures are ErrorCode::Io.
class SharedMemory {
 public:
  /// Fresh zeros.
  explicit SharedMemory(std::size_t bytes);

  /// Another process's. Fails unless it is sealed against shrinking, which would make reading it a
  /// crash, or if it is larger than `most_bytes`.
  SharedMemory(Descriptor given, std::size_t most_bytes);

  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  const Descriptor& descriptor() const { return descriptor_; }
  std::span<std::byte> bytes() const { return bytes_; }

 private:
  void map(std::size_t bytes);

  Descriptor descriptor_;
  std::span<std::byte> bytes_;
};

}  // namespace pixwind::io
