#include <algorithm>

#include "backends/opencl/pass.h"

namespace pixwind::opencl {
namespace {

// Both loops are unrolled whole, so longer filters would take long to compile.
constexpr std::size_t kMostFusedTaps = 81;
constexpr int kTileRows = 8;

const plan::Filter* short_filter(const plan::Step& step, plan::Axis axis) {
  const auto* filter = std::get_if<plan::Filter>(&step.primitive);
  const bool fits = filter != nullptr && filter->axis == axis && filter->dilation == 1 &&
                    filter->weights.size() <= kMostFusedTaps;
  return fits ? filter : nullptr;
}

}  // namespace

std::optional<Pass> make_separable_pass(const PassSite& site) {
  const plan::Filter* across = short_filter(site.step, plan::Axis::X);
  if (across == nullptr) return std::nullopt;
  const plan::Step& inner = site.segment.steps[site.step.inputs[0]];
  const plan::Filter* down = short_filter(inner, plan::Axis::Y);
  if (down == nullptr || inner.layout.type != SampleType::F32) return std::nullopt;

  // Each work-item filters four samples downwards; all but the halo of them become outputs.
  const int channels = site.step.layout.channels;
  const int shift = modulo(across->offset * channels, 4);
  const int halo = shift + (static_cast<int>(across->weights.size()) - 1) * channels;
  const auto local_bytes = [](int items) { return kTileRows * (items + 1) * 16; };
  const bool wide = halo > 96 && local_bytes(256) <= site.device.facts().local_memory_bytes;
  const int items = wide ? 256 : 128;

  Pass pass{.name = "separable",
            .inputs = inner.inputs,
            .group = {items, 1},
            .group_samples = (4 * items - halo) / 16 * 16,
            .group_rows = kTileRows};
  pass.define("IN_TYPE", static_cast<int>(site.segment.steps[inner.inputs[0]].layout.type));
  pass.define("OUT_TYPE", static_cast<int>(site.step.layout.type));
  pass.define("CHANNELS", channels);
  pass.define("TAPS_X", static_cast<int>(across->weights.size()));
  pass.define("TAPS_Y", static_cast<int>(down->weights.size()));
  pass.define("SHIFT", shift);
  pass.define("ITEMS", items);
  pass.define("TILE_SAMPLES", pass.group_samples);
  pass.define("TILE_ROWS", kTileRows);

  std::vector<float> weights = across->weights;
  weights.insert(weights.end(), down->weights.begin(), down->weights.end());
  pass.extra.add_bytes(weights.data(), weights.size() * sizeof(float));
  pass.extra.add(across->offset).add(static_cast<cl_int>(across->edge));
  pass.extra.add(down->offset).add(static_cast<cl_int>(down->edge));
  return pass;
}

}  // namespace pixwind::opencl
