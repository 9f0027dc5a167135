// plan::Smooth, and any other pair of short Filters down and across, as one kernel.

#include <algorithm>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {
namespace {

constexpr int kTileRows = 8;

// On a GPU both loops are unrolled whole, so the time to compile grows with the taps. The kernels
// for one axis take the same time at any length. The samples that a group's taps reach across must
// also leave it some outputs.
int longest_fused_reach(const LaunchSite& site) {
  const DeviceFacts& facts = site.device.facts();
  const bool is_slow_to_compile = facts.is_gpu && !facts.is_nvidia;
  return is_slow_to_compile || site.most_items < 128 ? 33 : 81;
}

const plan::Filter* short_filter(const plan::Step& step, plan::Axis axis, const LaunchSite& site) {
  const auto* filter = std::get_if<plan::Filter>(&step.primitive);
  const bool fits = filter != nullptr && filter->axis == axis &&
                    filter->reach({0, 1}).size() <= longest_fused_reach(site);
  return fits ? filter : nullptr;
}

// `first` is the step that goes down.
Launch two_filters(const plan::Step& first, const plan::Filter& down, const plan::Filter& across,
                   const LaunchSite& site) {
  // Each work-item filters four samples downwards; all but the halo of them become outputs.
  const int channels = site.step.layout.channels;
  const int shift = modulo(across.offset * channels, 4);
  const int halo = shift + (across.reach({0, 1}).size() - 1) * channels;
  const auto local_bytes = [](int items) { return kTileRows * (items + 1) * 16; };
  const bool wide = halo > 96 && local_bytes(256) <= site.device.facts().local_memory_bytes;
  const int items = std::min(wide ? 256 : 128, site.most_items);

  Launch launch{.name = "separable",
                .inputs = first.inputs,
                .group = {items, 1},
                .group_samples = (4 * items - halo) / 16 * 16,
                .group_rows = kTileRows,
                .takes_before = true,
                .takes_after = true};
  launch.define("IN_TYPE", static_cast<int>(site.segment.steps[first.inputs[0]].layout.type));
  launch.define("OUT_TYPE", static_cast<int>(site.step.layout.type));
  launch.define("FIXED", std::holds_alternative<plan::Smooth>(first.primitive) ? 1 : 0);
  launch.define("CHANNELS", channels);
  launch.define("TAPS_X", static_cast<int>(across.weights.size()));
  launch.define("TAPS_Y", static_cast<int>(down.weights.size()));
  launch.define("DILATION_X", across.dilation);
  launch.define("DILATION_Y", down.dilation);
  launch.define("SHIFT", shift);
  launch.define("ITEMS", items);
  launch.define("TILE_SAMPLES", launch.group_samples);
  launch.define("TILE_ROWS", kTileRows);

  std::vector<float> weights = across.weights;
  weights.insert(weights.end(), down.weights.begin(), down.weights.end());
  launch.extra.add_bytes(weights.data(), weights.size() * sizeof(float));
  launch.extra.add(across.offset).add(static_cast<cl_int>(across.edge));
  launch.extra.add(down.offset).add(static_cast<cl_int>(down.edge));
  return launch;
}

}  // namespace

Launch make_launch(const plan::Smooth& smooth, const LaunchSite& site) {
  return two_filters(site.step, smooth.down, smooth.across, site);
}

std::optional<Launch> make_separable_launch(const LaunchSite& site) {
  const plan::Filter* across = short_filter(site.step, plan::Axis::X, site);
  const plan::Step* first = across != nullptr ? site.private_step(site.step.inputs[0]) : nullptr;
  const plan::Filter* down = first != nullptr ? short_filter(*first, plan::Axis::Y, site) : nullptr;
  if (down == nullptr) return std::nullopt;
  return two_filters(*first, *down, *across, site);
}

}  // namespace pixwind::opencl
