#pragma once

#include "backends/opencl/device.h"
#include "backends/tensor_packing.h"

namespace pixwind::opencl {

/// Memory that CUDA owns and OpenCL writes, on NVIDIA's GPUs. CUDA exports an allocation as a file
/// descriptor, and OpenCL imports that. Only the driver's libcuda is needed, and it is opened at
/// run time. Sharing takes about a millisecond, so allocations are kept in a pool. Threads may use
/// it at once.
class CudaMemory {
 public:
  /// Null unless the device is one of CUDA's too, and both sides can share memory.
  static std::shared_ptr<CudaMemory> of(const Device& device);

  /// One allocation as both see it. It goes back to the pool with the last copy of the tensor's
  /// pointer.
  struct Loan {
    cl_mem buffer;
    TensorMemory tensor;
  };

  /// Before it lends an allocation again, this waits for all the work that the process has given
  /// CUDA on that device: a consumer lets go of a tensor as soon as its kernels are queued, on
  /// streams that are unknown here.
  virtual Loan borrow(std::size_t bytes) = 0;

 protected:
  ~CudaMemory() = default;
};

}  // namespace pixwind::opencl
