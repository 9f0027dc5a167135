#pragma once

#include <vector>

#include "backends/opencl/queue.h"

namespace pixwind::opencl {

// OpenCL C's names, for the declarations that the kernels share with the host.
using uint = cl_uint;
using ushort = cl_ushort;

#include "backends/opencl/kernels/jpeg/records.cl"

/// Hands out the parts of a buffer that the pictures of a launch share.
struct Allotter {
  std::size_t size = 0;  ///< In the buffer's elements.

  /// The start of `count` more elements, at a multiple of `alignment`.
  uint take(std::size_t count, std::size_t alignment = 1) {
    const std::size_t start = round_up(size, alignment);
    size = start + count;
    return static_cast<uint>(start);
  }
};

/// Whole pictures in one buffer, so that one launch reaches them all. Each starts at a multiple of
/// its own stride, where the other kernels take it for a band that starts further down.
class SharedPictures {
 public:
  /// Returns the picture's first byte.
  uint add(const Layout& picture);

  /// Follows the last add().
  void allocate(Queue& queue) { memory_ = queue.scratch(bytes_.size); }

  const std::shared_ptr<Memory>& memory() const { return memory_; }
  Band band(std::size_t index) const;

 private:
  Allotter bytes_;
  std::vector<std::pair<Layout, uint>> pictures_;
  std::shared_ptr<Memory> memory_;
};

/// A kernel of the folder kernels/jpeg. Its program has the shared files before `file`.
cl_kernel jpeg_kernel(Device& device, std::string_view file, const char* entry,
                      int group_items = kGroupItems, int dct_side = 8);

/// Launches a kernel with at least `items` work-items for each of `pictures`.
void launch_for_each(Queue& queue, cl_kernel kernel, const Arguments& arguments, std::size_t items,
                     std::size_t pictures, int group_items = kGroupItems);

}  // namespace pixwind::opencl
