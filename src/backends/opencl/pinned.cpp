#include "backends/opencl/pinned.h"

#include <algorithm>

#include "base/integers.h"

namespace pixwind::opencl {

std::byte* PinnedMemory::reserve(std::size_t bytes) {
  if (capacity_ >= bytes && data_ != nullptr) return data_;
  // Doubling keeps a run of ever larger files from pinning again for each.
  const std::size_t capacity = round_up(std::max({bytes, 2 * capacity_, std::size_t{1}}), 1 << 20);
  release();
  cl_int status = CL_SUCCESS;
  buffer_.reset(api().clCreateBuffer(context_, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, capacity,
                                     nullptr, &status));
  check(status, "allocate pinned memory");
  void* mapped =
      api().clEnqueueMapBuffer(queue_, buffer_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                               capacity, 0, nullptr, nullptr, &status);
  check(status, "map pinned memory");
  capacity_ = capacity;
  return data_ = static_cast<std::byte*>(mapped);
}

void PinnedMemory::release() noexcept {
  if (data_ != nullptr)
    api().clEnqueueUnmapMemObject(queue_, buffer_.get(), data_, 0, nullptr, nullptr);
  buffer_.reset();
  data_ = nullptr;
  capacity_ = 0;
}

}  // namespace pixwind::opencl
