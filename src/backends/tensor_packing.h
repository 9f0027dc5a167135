#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/band.h"

namespace pixwind {

/// How 8-bit RGB pictures of one size become a dense tensor. Each sample is replaced by an entry of
/// a table, which the host has computed, so every device gives the same bits.
struct TensorPacking {
  /// One item of the tensor's first dimension.
  struct Item {
    std::int32_t slot;         ///< Its picture, among those that lie one below the other.
    std::int32_t is_mirrored;  ///< Left to right, if it is not 0.
  };

  std::vector<Item> items;
  int width = 0;
  int height = 0;
  bool is_planar = true;  ///< NCHW, and not NHWC.

  /// 1, 2 or 4: how many of an entry's low bytes are stored.
  int element_bytes = 1;
  std::array<std::array<std::uint32_t, 256>, 3> tables{};

  std::size_t bytes() const {
    return items.size() * width * height * tables.size() * element_bytes;
  }
};

/// The elements of a tensor, in host memory or in a CUDA device's.
struct TensorMemory {
  std::shared_ptr<void> data;
  std::optional<int> cuda_device;
};

/// The statement of a packing, and the CPU's way to do it. `pictures` are in host memory.
TensorMemory pack_on_host(const Band& pictures, const TensorPacking& packing, int threads);

/// Uninitialised host memory for a packing's result.
TensorMemory allocate_on_host(const TensorPacking& packing);

}  // namespace pixwind
