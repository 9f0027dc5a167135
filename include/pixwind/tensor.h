#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "pixwind/page.h"

namespace pixwind {

/// One picture for Pipeline::batch. Of a file with several, that is the first.
struct TensorSample {
  Input input;
  std::optional<Rectangle> crop;  ///< Taken before the pipeline. It must lie inside the picture.
  bool flip = false;              ///< Whether the pipeline's result is mirrored, left to right.
};

enum class TensorLayout { Nchw, Nhwc };
enum class TensorType { U8, F16, F32 };

/// What Pipeline::batch makes, and how it runs.
struct TensorOptions {
  TensorLayout layout = TensorLayout::Nchw;
  TensorType type = TensorType::F32;

  /// An 8-bit sample v of the channel c becomes (v / 255 - mean[c]) / deviation[c], in float32
  /// arithmetic. U8 keeps v, and takes neither.
  std::array<float, 3> mean{0, 0, 0};
  std::array<float, 3> deviation{1, 1, 1};

  /// Whether a sample that fails is left out and listed, instead of failing the batch.
  bool skips_bad_samples = false;

  /// As in RunOptions, but "auto" is the GPU if there is one, so that every batch lies in the same
  /// kind of memory.
  std::string device;
  int threads = 0;

  /// As in RunOptions, and called on the calling thread.
  std::function<void(const std::string&)> on_warning;
  std::function<bool()> should_cancel;
  std::stop_token stop;
};

/// A sample that was left out of a batch.
struct SkippedSample {
  std::size_t index;
  Error error;
};

/// RGB pictures of one size as a dense array. Copies share the elements, which are the same on
/// every device.
struct Tensor {
  std::array<std::int64_t, 4> shape{};
  TensorType type = TensorType::F32;

  /// The elements, which are all written. Null if there are none.
  std::shared_ptr<void> data;

  /// The CUDA device whose memory `data` points into; nothing for host memory. The pointer may be
  /// let go of while CUDA kernels that read it are still queued.
  std::optional<int> cuda_device;

  std::vector<SkippedSample> skipped;
};

}  // namespace pixwind
