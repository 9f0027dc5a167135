#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "backends/backend.h"

namespace pixwind::opencl {

/// The kernels are tuned for work-groups of up to the first size, and adapt down to the second.
constexpr int kMostGroupItems = 256;
constexpr int kLeastGroupItems = 64;

struct DeviceFacts {
  std::string name;
  std::string platform;
  std::string driver;
  bool is_gpu = false;
  int compute_units = 0;
  std::int64_t memory_bytes = 0;
  std::int64_t largest_allocation_bytes = 0;
  std::int64_t local_memory_bytes = 0;

  /// The largest work-group that the kernels may ask for: a power of two, up to kMostGroupItems.
  int group_items = 0;

  /// What it lacks for identical pixels, by its driver's own account. Empty if nothing.
  std::string unusable_because;

  /// Whether the driver can round division and square roots correctly. If not, the kernels do.
  bool rounds_division = false;

  /// NVIDIA's is the one GPU driver that has been measured. Others get the more cautious of two
  /// ways, where the faster one counts on more than OpenCL promises.
  bool is_nvidia = false;

  /// Whether it works in the host's memory, so that pixels need no copying.
  bool shares_memory = false;

  /// Whether it can use memory that another interface has exported as a file descriptor.
  bool imports_descriptors = false;

  bool is_usable() const { return unusable_because.empty(); }

  /// What compiled programs, the self-test and measured rates hold for.
  std::string identity() const { return name + "; " + platform + "; " + driver; }
};

/// The devices of every platform, GPUs first and larger ones before smaller. Empty where there is
/// no loader or no driver. The first call loads the drivers, which takes 25 to 300 ms.
const std::vector<DeviceFacts>& devices();

/// A back end for devices()[index], which has passed its self-test. The device lasts as long as the
/// process, with its compiled kernels. Up to `threads` threads move pixels to and from it.
std::shared_ptr<Backend> open(int index, int threads);

/// Makes the next open() start a new context. The old one goes with its last back end, and no band
/// of its may outlive that.
void close(int index);

/// Does now what the first JPEG would wait for.
void build_jpeg_kernels(int index);

/// For a device that is open: how many threads wait with a JPEG pass that it has no room for yet.
int jpeg_passes_held_back(int index);

}  // namespace pixwind::opencl
