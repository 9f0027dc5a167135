#include "platform/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "platform/file.h"

namespace pixwind::io {
namespace {

constexpr std::string_view kSharedMemory = "shared memory";

}  // namespace

SharedMemory::SharedMemory(std::size_t bytes)
    : descriptor_(memfd_create("pixwind", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  bytes = std::max<std::size_t>(bytes, 1);  // nothing cannot be mapped
  if (!descriptor_ || !reserve(descriptor_, static_cast<std::int64_t>(bytes)) ||
      ftruncate(descriptor_.get(), static_cast<off_t>(bytes)) != 0 ||
      fcntl(descriptor_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0) {
    fail_with_errno(kSharedMemory, "be made");
  }
  map(bytes);
}

SharedMemory::SharedMemory(Descriptor given, std::size_t most_bytes)
    : descriptor_(std::move(given)) {
  const int seals = fcntl(descriptor_.get(), F_GET_SEALS);
  if (seals < 0 || (seals & F_SEAL_SHRINK) == 0)
    fail(ErrorCode::Io, "{}: is missing, or not sealed", kSharedMemory);
  const std::int64_t size = status_of(descriptor_, kSharedMemory).size;
  if (std::cmp_greater(size, most_bytes)) fail(ErrorCode::Io, "{}: is too large", kSharedMemory);
  map(size);
}

SharedMemory::~SharedMemory() {
  munmap(bytes_.data(), bytes_.size());
}

// All of it is about to be used, and mapping its pages at once costs a fraction of a fault for
// each.
void SharedMemory::map(std::size_t bytes) {
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, descriptor_.get(), 0);
  if (pages == MAP_FAILED) fail_with_errno(kSharedMemory, "be mapped");
  bytes_ = {static_cast<std::byte*>(pages), bytes};
}

}  // namespace pixwind::io
