#pragma once

#include "backends/opencl/cuda_memory.h"
#include "backends/tensor_packing.h"

namespace pixwind::opencl {

/// As Backend::pack_tensor(). With `cuda`, the kernel writes straight into CUDA's memory.
TensorMemory pack_tensor(Device& device, CudaMemory* cuda, const Band& pictures,
                         const TensorPacking& packing);

}  // namespace pixwind::opencl
