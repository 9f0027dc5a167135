#include <fmt/core.h>

#include <algorithm>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {
namespace {

Pass general_pass(const plan::Convolve& convolve, const PassSite& site) {
  // With each tap's distance in bytes, for the pixels whose taps all lie inside the picture.
  struct DeviceTap {
    cl_long distance_bytes;
    cl_float weight;
    cl_int dx;
    cl_int dy;
    cl_int unused;
  };
  const Layout& in = site.input_layout();
  std::vector<DeviceTap> taps;
  taps.reserve(convolve.taps.size());
  for (const auto [dx, dy, weight] : convolve.taps) {
    taps.push_back({dy * padded_stride_bytes(in) + dx * in.pixel_bytes(), weight, dx, dy, 0});
  }
  const Rect reach = convolve.reach({{0, 1}, {0, 1}});

  Pass pass = site.start("convolve", 4);
  pass.add_table(site.device, taps);
  pass.extra.add(static_cast<cl_int>(taps.size())).add(static_cast<cl_int>(convolve.edge));
  pass.extra.add(cl_int4{{reach.x.begin, reach.x.end - 1, reach.y.begin, reach.y.end - 1}});
  return pass;
}

// Its loops are unrolled whole, so a larger kernel would take long to compile.
std::optional<Pass> tiled_pass(const plan::Convolve& convolve, const PassSite& site) {
  constexpr int kLongestSide = 11;
  constexpr int kItemRows = 8;
  const Rect reach = convolve.reach({{0, 1}, {0, 1}});
  if (reach.x.size() > kLongestSide || reach.y.size() > kLongestSide) return std::nullopt;

  std::vector<float> weights(reach.x.size() * reach.y.size());
  std::vector<int> masks(reach.y.size());
  int last = -1;
  for (const auto [dx, dy, weight] : convolve.taps) {
    const int cell = (dy - reach.y.begin) * reach.x.size() + dx - reach.x.begin;
    if (cell <= last) return std::nullopt;  // the kernel adds them in reading order
    weights[last = cell] = weight;
    masks[dy - reach.y.begin] |= 1 << (dx - reach.x.begin);
  }

  Pass pass = site.start("convolve_small", 4);
  pass.group = {32, 4};
  pass.group_samples = 4 * pass.group[0];
  pass.group_rows = kItemRows * pass.group[1];
  const int channels = site.step.layout.channels;
  pass.define("CHANNELS", channels);
  pass.define("TAPS_X", reach.x.size());
  pass.define("TAPS_Y", reach.y.size());
  pass.define("SHIFT", modulo(reach.x.begin * channels, 4));
  pass.define("ITEMS_X", pass.group[0]);
  pass.define("ITEMS_Y", pass.group[1]);
  pass.define("ROWS", kItemRows);
  std::string& listed = pass.macros["TAP_MASKS"];
  for (const int mask : masks) listed += fmt::format("{}{}", listed.empty() ? "" : ", ", mask);
  pass.takes_before = pass.takes_after = true;
  pass.extra.add_bytes(weights.data(), weights.size() * sizeof(float));
  pass.extra.add(reach.x.begin).add(reach.y.begin).add(static_cast<cl_int>(convolve.edge));
  return pass;
}

}  // namespace

Pass make_pass(const plan::Convolve& convolve, const PassSite& site) {
  std::optional<Pass> tiled = tiled_pass(convolve, site);
  return tiled ? std::move(*tiled) : general_pass(convolve, site);
}

}  // namespace pixwind::opencl
