#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backends/opencl/queue.h"
#include "plan/segment.h"

namespace pixwind::opencl {

/// One kernel launch, which computes a step from earlier ones.
///
/// Every kernel's parameters are its output, its inputs, and then `extra`.
struct Pass {
  std::string name;  ///< Of its file in kernels/.
  std::string definitions;
  std::vector<int> inputs;  ///< The steps that it reads.

  Arguments extra;
  std::vector<std::shared_ptr<Memory>> tables;  ///< Those that `extra` refers to.

  /// A work-group covers `group_samples` samples of `group_rows` rows of the output. A row takes
  /// `extra_samples` more than it has, and then a multiple of `group_multiple` groups.
  Size group{64, 4};
  int group_samples = 64;
  int group_rows = 4;
  int extra_samples = 0;
  int group_multiple = 1;

  /// Whether groups start at rows that are multiples of `group_rows`, and not at the band's first.
  bool aligns_rows = false;

  Size groups(const Layout& output, Span rows) const;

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

  /// The step that `reader` reads first, if that gives floats and has no other reader.
  const plan::Step* private_input(const plan::Step& reader, const std::vector<int>& uses) const;

  /// A pass that reads the step's inputs, with IN_TYPE and OUT_TYPE defined, whose work-items
  /// each compute `item_samples` samples of one row.
  Pass start(std::string name, int item_samples) const;
};

Pass make_pass(const plan::Point& point, const PassSite& site);
Pass make_pass(const plan::Filter& filter, const PassSite& site);
Pass make_pass(const plan::Smooth& smooth, const PassSite& site);
Pass make_pass(const plan::Resample& resample, const PassSite& site);
Pass make_pass(const plan::Convolve& convolve, const PassSite& site);
Pass make_pass(const plan::Remap& remap, const PassSite& site);
Pass make_pass(const plan::Hulls& hulls, const PassSite& site);
Pass make_pass(const plan::Spin& spin, const PassSite& site);
Pass make_pass(const plan::Warp& warp, const PassSite& site);
Pass make_pass(const plan::Rank& rank, const PassSite& site);
Pass make_pass(const plan::Threshold& threshold, const PassSite& site);
Pass make_pass(const plan::Sauvola& sauvola, const PassSite& site);
Pass make_pass(const plan::Unpack& unpack, const PassSite& site);
Pass make_pass(const plan::Logic& logic, const PassSite& site);

/// One pass for a vertical Filter and the horizontal one that alone reads it, if they are short
/// enough. The site's step is the horizontal one, or a per-sample Point that alone reads that or a
/// Smooth.
std::optional<Pass> make_separable_pass(const PassSite& site, const std::vector<int>& uses);

/// The same for two Resamples, of which the site's step is the horizontal one.
std::optional<Pass> make_resize_pass(const PassSite& site, const std::vector<int>& uses);

/// The site's Point in per-sample form, if it has one.
std::optional<plan::Point> per_sample_form(const PassSite& site);

/// Adds `program`, which stands for the site's Point, to a pass: the macros of point_ops.cl, its
/// inputs and its constants. The step `computed`, if any, is not read: the kernel supplies it.
void add_program(Pass& pass, const plan::Point& program, bool per_sample, const PassSite& site,
                 int computed = -1);

}  // namespace pixwind::opencl
