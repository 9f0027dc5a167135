#include <algorithm>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {
namespace {

// Both loops are unrolled whole, so longer filters would take long to compile.
constexpr int kLongestFusedReach = 81;
constexpr int kTileRows = 8;

const plan::Filter* short_filter(const plan::Step& step, plan::Axis axis) {
  const auto* filter = std::get_if<plan::Filter>(&step.primitive);
  const bool fits = filter != nullptr && filter->axis == axis &&
                    filter->reach({0, 1}).size() <= kLongestFusedReach;
  return fits ? filter : nullptr;
}

// `first` is the step that goes down.
Pass two_filters(const plan::Step& first, const plan::Filter& down, const plan::Filter& across,
                 const PassSite& site) {
  // Each work-item filters four samples downwards; all but the halo of them become outputs.
  const int channels = site.step.layout.channels;
  const int shift = modulo(across.offset * channels, 4);
  const int halo = shift + (across.reach({0, 1}).size() - 1) * channels;
  const auto local_bytes = [](int items) { return kTileRows * (items + 1) * 16; };
  const bool wide = halo > 96 && local_bytes(256) <= site.device.facts().local_memory_bytes;
  const int items = wide ? 256 : 128;

  Pass pass{.name = "separable",
            .inputs = first.inputs,
            .group = {items, 1},
            .group_samples = (4 * items - halo) / 16 * 16,
            .group_rows = kTileRows,
            .takes_before = true,
            .takes_after = true};
  pass.define("IN_TYPE", static_cast<int>(site.segment.steps[first.inputs[0]].layout.type));
  pass.define("OUT_TYPE", static_cast<int>(site.step.layout.type));
  pass.define("FIXED", std::holds_alternative<plan::Smooth>(first.primitive) ? 1 : 0);
  pass.define("CHANNELS", channels);
  pass.define("TAPS_X", static_cast<int>(across.weights.size()));
  pass.define("TAPS_Y", static_cast<int>(down.weights.size()));
  pass.define("DILATION_X", across.dilation);
  pass.define("DILATION_Y", down.dilation);
  pass.define("SHIFT", shift);
  pass.define("ITEMS", items);
  pass.define("TILE_SAMPLES", pass.group_samples);
  pass.define("TILE_ROWS", kTileRows);

  std::vector<float> weights = across.weights;
  weights.insert(weights.end(), down.weights.begin(), down.weights.end());
  pass.extra.add_bytes(weights.data(), weights.size() * sizeof(float));
  pass.extra.add(across.offset).add(static_cast<cl_int>(across.edge));
  pass.extra.add(down.offset).add(static_cast<cl_int>(down.edge));
  return pass;
}

}  // namespace

Pass make_pass(const plan::Smooth& smooth, const PassSite& site) {
  return two_filters(site.step, smooth.down, smooth.across, site);
}

std::optional<Pass> make_separable_pass(const PassSite& site) {
  const plan::Filter* across = short_filter(site.step, plan::Axis::X);
  const plan::Step* first = across != nullptr ? site.private_step(site.step.inputs[0]) : nullptr;
  const plan::Filter* down = first != nullptr ? short_filter(*first, plan::Axis::Y) : nullptr;
  if (down == nullptr) return std::nullopt;
  return two_filters(*first, *down, *across, site);
}

}  // namespace pixwind::opencl
