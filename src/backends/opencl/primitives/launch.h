#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "backends/opencl/queue.h"
#include "plan/segment.h"

namespace pixwind::opencl {

/// One kernel launch, which computes a step from earlier ones.
///
/// Every kernel's parameters are its output, its inputs, and then `extra`.
struct Launch {
  std::string name;  ///< Of its file in kernels/.
  std::map<std::string, std::string> macros;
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

  int items() const { return group[0] * group[1]; }

  /// Halves a group's rows until it has at most `most_items`. A kernel whose code depends on its
  /// group's shape must have been made to fit already.
  void drop_rows_to_fit(int most_items);

  Size groups(const Layout& output, Span rows) const;

  /// Whether the kernel has places for point programs: BEFORE for each `value` of four samples that
  /// it loads, and AFTER for each that it is about to store at the sample `x` of the row `y`.
  bool takes_before = false;
  bool takes_after = false;

  bool has_program = false;
  std::vector<float> constants;  ///< Of its programs: the last argument.

  void define(const std::string& macro, int value) { macros[macro] = std::to_string(value); }

  /// What goes before the kernel's source.
  std::string definitions() const;

  template <class T>
  void add_table(Device& device, const std::vector<T>& values) {
    extra.add(tables.emplace_back(device.table(values)));
  }
};

/// What a launch is made for: one step of a segment, on a device.
struct LaunchSite {
  Device& device;
  const plan::Segment& segment;
  const plan::Step& step;
  const std::vector<int>& uses;  ///< The segment's use_counts().
  int most_items;  ///< Of a work-group: a power of two, from kLeastGroupItems to kMostGroupItems.

  const Layout& input_layout(int i = 0) const { return segment.steps[step.inputs[i]].layout; }

  /// The step with this number, if it gives floats and has only one reader.
  const plan::Step* private_step(int number) const;

  /// A launch that reads the step's inputs, with IN_TYPE and OUT_TYPE defined, whose work-items
  /// each compute `item_samples` samples of one row.
  Launch start(std::string name, int item_samples) const;
};

Launch make_launch(const plan::Point& point, const LaunchSite& site);
Launch make_launch(const plan::Filter& filter, const LaunchSite& site);
Launch make_launch(const plan::Smooth& smooth, const LaunchSite& site);
Launch make_launch(const plan::Resample& resample, const LaunchSite& site);
Launch make_launch(const plan::Convolve& convolve, const LaunchSite& site);
Launch make_launch(const plan::Remap& remap, const LaunchSite& site);
Launch make_launch(const plan::Despeckle& despeckle, const LaunchSite& site);
Launch make_launch(const plan::RotationalBlur& blur, const LaunchSite& site);
Launch make_launch(const plan::Warp& warp, const LaunchSite& site);
Launch make_launch(const plan::Gather& gather, const LaunchSite& site);
Launch make_launch(const plan::Rank& rank, const LaunchSite& site);
Launch make_launch(const plan::Threshold& threshold, const LaunchSite& site);
Launch make_launch(const plan::Sauvola& sauvola, const LaunchSite& site);
Launch make_launch(const plan::Unpack& unpack, const LaunchSite& site);
Launch make_launch(const plan::Logic& logic, const LaunchSite& site);

/// One launch for the site's horizontal Filter and a vertical one that it alone reads, if they are
/// short enough.
std::optional<Launch> make_separable_launch(const LaunchSite& site);

/// The same for two Resamples.
std::optional<Launch> make_resize_launch(const LaunchSite& site);

/// Whether the site's Point can go in the place AFTER, and whether in the place BEFORE.
bool fits_after(const LaunchSite& site);
bool fits_before(const LaunchSite& site);

/// Adds the site's Point to the launch that computes its input `computed`, or that reads its
/// result.
void add_after(Launch& launch, const LaunchSite& site, int computed);
void add_before(Launch& launch, const LaunchSite& site);

}  // namespace pixwind::opencl
