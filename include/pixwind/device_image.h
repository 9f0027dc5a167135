#pragma once

#include <memory>
#include <string>

#include "pixwind/input.h"
#include "pixwind/run_options.h"

namespace pixwind {

/// A picture that stays in a device's memory between pipelines.
///
///     const auto picture = pixwind::DeviceImage::upload(view);
///     const pixwind::Image result = second.run(first.run(picture)).download();
///
/// Its pixels never change. Copies share them, and any number of threads may use them at once.
/// Runs that take it go to its device; naming another one is ErrorCode::Usage. A picture on an
/// OpenCL device is of no use in a forked child, where runs on it are ErrorCode::Device.
class DeviceImage {
 public:
  /// An empty one, which can only be assigned to.
  DeviceImage() = default;

  /// Copies one picture to the device of `options`. Here "auto" is the GPU, which it starts, or
  /// the CPU if there is none.
  static DeviceImage upload(const Input& input, const RunOptions& options = {});

  const Layout& layout() const { return layout_; }
  const Metadata& metadata() const { return metadata_; }

  /// As DeviceInfo::id: "cpu", "opencl:0".
  const std::string& device() const { return device_; }

  Image download(const RunOptions& options = {}) const;

  /// The view has the picture's size and channels, and any sample type.
  void download(const MutableImageView& output, const RunOptions& options = {}) const;

 private:
  friend class Input;
  friend class Run;

  Layout layout_;
  Metadata metadata_;
  std::string device_;
  std::shared_ptr<const void> pixels_;
};

}  // namespace pixwind
