#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backends/opencl/device.h"
#include "plan/segment.h"

namespace pixwind::opencl {

/// One kernel launch, which computes a step from earlier ones.
///
/// Every kernel's parameters are its output, its inputs, and then `extra`.
struct Pass {
  std::string name;  ///< Of its file in kernels/.
  std::string definitions;
  std::vector<int> inputs;  ///< The steps that it reads.

  Device::Arguments extra;
  std::vector<std::shared_ptr<Memory>> tables;  ///< Those that `extra` refers to.

  /// A work-group covers `group_samples` samples of `group_rows` rows of the output.
  Device::Size group{64, 4};
  int group_samples = 64;
  int group_rows = 4;

  void define(std::string_view macro, int value);

  template <class T>
  void add_table(Device& device, const std::vector<T>& values) {
    extra.add(tables.emplace_back(device.table(values)));
  }
};

/// What a pass is made for: one step of a segment, on a device.
struct PassSite {
  Device& device;
  const plan::Segment& segment;
  const plan::Step& step;

  const Layout& input_layout(int i = 0) const { return segment.steps[step.inputs[i]].layout; }

  /// A pass that reads the step's inputs, with IN_TYPE and OUT_TYPE defined, whose work-items
  /// each compute `item_samples` samples of one row.
  Pass start(std::string name, int item_samples) const;
};

Pass make_pass(const plan::Point& point, const PassSite& site);
Pass make_pass(const plan::Filter& filter, const PassSite& site);
Pass make_pass(const plan::Resample& resample, const PassSite& site);
Pass make_pass(const plan::Convolve& convolve, const PassSite& site);
Pass make_pass(const plan::Remap& remap, const PassSite& site);

/// One pass for the step and the one that it reads, if they are a horizontal Filter of a vertical
/// one and short enough. Nothing else may read the vertical one.
std::optional<Pass> make_separable_pass(const PassSite& site);

}  // namespace pixwind::opencl
