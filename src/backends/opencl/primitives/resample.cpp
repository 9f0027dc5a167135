#include <algorithm>
#include <bit>
#include <utility>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {
namespace {

using plan::Resample;

constexpr int kShrinkRows = 4;  // of a work-item: more would mostly multiply by zero
constexpr int kEnlargeRows = 8;

Span reads(const Resample& resample, Span outputs) {
  return resample.reads(overlap(outputs, {0, static_cast<int>(resample.first.size())}));
}

// For each group of `rows` outputs, the input rows that any of them reads, and for each of those
// its weight in all of them.
Launch down_launch(const plan::Step& step, int rows, const LaunchSite& site) {
  constexpr std::uint32_t kNoTap = ~0U;  // a NaN
  const auto& resample = std::get<Resample>(step.primitive);
  const int height = step.layout.height;
  const SampleType in_type = site.segment.steps[step.inputs[0]].layout.type;
  // A float may be infinite, and then not even a weight of 0 leaves a sum alone.
  const float absent = in_type == SampleType::F32 ? std::bit_cast<float>(kNoTap) : 0;
  std::vector<cl_int4> groups;
  std::vector<float> weights;
  for (int top = 0; top < height; top += rows) {
    const Span read = reads(resample, {top, top + rows});
    const std::size_t start = weights.size();
    groups.push_back({{read.begin, read.end, static_cast<cl_int>(start / 4)}});
    weights.resize(start + static_cast<std::size_t>(read.size()) * rows, absent);
    for (int y = top; y < std::min(top + rows, height); ++y) {
      std::size_t at = start + static_cast<std::size_t>(resample.first[y] - read.begin) * rows;
      for (const float weight : resample.weights_of(y)) {
        weights[std::exchange(at, at + rows) + y - top] = weight;
      }
    }
  }

  Launch launch{.name = "resample_y",
                .inputs = step.inputs,
                .group = {site.most_items, 1},
                .group_samples = 4 * site.most_items,
                .group_rows = rows,
                .aligns_rows = true,
                .takes_before = true,
                .takes_after = true};
  launch.define("IN_TYPE", static_cast<int>(in_type));
  launch.define("OUT_TYPE", static_cast<int>(site.step.layout.type));
  launch.define("SKIPS", in_type == SampleType::F32 ? 1 : 0);
  launch.define("FIXED", resample.in_fixed_point ? 1 : 0);
  launch.define("ITEMS", site.most_items);
  launch.define("ROWS", rows);
  launch.add_table(site.device, groups);
  launch.add_table(site.device, weights);
  return launch;
}

// Neighbouring work-items read the same tap of neighbouring outputs, so those lie side by side, in
// blocks of outputs.
void add_taps_across(Launch& launch, const Resample& resample, const LaunchSite& site) {
  constexpr int kBlock = 16;
  const int width = site.step.layout.width;
  std::vector<cl_int4> outputs;
  std::vector<float> weights;
  for (int left = 0; left < width; left += kBlock) {
    const std::size_t start = weights.size();
    for (int x = left; x < std::min(left + kBlock, width); ++x) {
      std::size_t at = start + x - left;
      outputs.push_back({{resample.first[x], resample.taps(x), static_cast<cl_int>(at)}});
      weights.resize(std::max(weights.size(), start + std::size_t{kBlock} * resample.taps(x)));
      for (const float weight : resample.weights_of(x)) {
        weights[std::exchange(at, at + kBlock)] = weight;
      }
    }
  }
  launch.define("BLOCK", kBlock);
  launch.define("CHANNELS", site.step.layout.channels);
  launch.add_table(site.device, outputs);
  launch.add_table(site.device, weights);
}

const Resample* resample_along(const plan::Step* step, plan::Axis axis) {
  const auto* resample = step != nullptr ? std::get_if<Resample>(&step->primitive) : nullptr;
  return resample != nullptr && resample->axis == axis ? resample : nullptr;
}

}  // namespace

Launch make_launch(const Resample& resample, const LaunchSite& site) {
  if (resample.axis == plan::Axis::Y) {
    const bool shrinks = site.step.layout.height < site.input_layout().height;
    return down_launch(site.step, shrinks ? kShrinkRows : kEnlargeRows, site);
  }
  Launch launch = site.start("resample_x", 1);
  launch.group_rows *= 4;
  add_taps_across(launch, resample, site);
  return launch;
}

std::optional<Launch> make_resize_launch(const LaunchSite& site) {
  const Resample* across = resample_along(&site.step, plan::Axis::X);
  const plan::Step* first = across != nullptr ? site.private_step(site.step.inputs[0]) : nullptr;
  if (resample_along(first, plan::Axis::Y) == nullptr) return std::nullopt;

  // The most output pixels for which every tile's input fits the work-items. The tile starts at a
  // multiple of four samples.
  const Layout& out = site.step.layout;
  const int room = (4 * site.most_items - 3) / out.channels;
  std::vector<cl_int> lefts;
  int pixels = static_cast<int>(std::min(1.0 * room * out.width / first->layout.width, 2.0 * room));
  for (; pixels > 0; pixels -= ceil_div(pixels, 32)) {
    lefts.clear();
    for (int x = 0; x < out.width && reads(*across, {x, x + pixels}).size() <= room; x += pixels) {
      lefts.push_back(reads(*across, {x, x + pixels}).begin * out.channels / 4 * 4);
    }
    if (std::ssize(lefts) == ceil_div(out.width, pixels)) break;
  }
  // With fewer, tiles would mostly repeat their neighbours' work.
  if (pixels < 8) return std::nullopt;

  Launch launch = down_launch(*first, kShrinkRows, site);
  launch.group_samples = pixels * out.channels;
  launch.takes_after = false;
  add_taps_across(launch, *across, site);
  launch.add_table(site.device, lefts);
  launch.extra.add(launch.group_samples);
  return launch;
}

}  // namespace pixwind::opencl
