#include <fmt/core.h>

#include <algorithm>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {
namespace {

Launch general_launch(const plan::Convolve& convolve, const LaunchSite& site) {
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

  Launch launch = site.start("convolve", 4);
  launch.add_table(site.device, taps);
  launch.extra.add(static_cast<cl_int>(taps.size())).add(static_cast<cl_int>(convolve.edge));
  launch.extra.add(cl_int4{{reach.x.begin, reach.x.end - 1, reach.y.begin, reach.y.end - 1}});
  return launch;
}

// Its loops are unrolled whole, so a larger kernel would take long to compile.
std::optional<Launch> tiled_launch(const plan::Convolve& convolve, const LaunchSite& site) {
  constexpr int kLongestSide = 11;
  constexpr int kItemRows = 8;
  constexpr Size kGroup{32, 4};
  if (site.most_items < kGroup[0] * kGroup[1]) return std::nullopt;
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

  Launch launch = site.start("convolve_small", 4);
  launch.group = kGroup;
  launch.group_samples = 4 * launch.group[0];
  launch.group_rows = kItemRows * launch.group[1];
  const int channels = site.step.layout.channels;
  launch.define("CHANNELS", channels);
  launch.define("TAPS_X", reach.x.size());
  launch.define("TAPS_Y", reach.y.size());
  launch.define("SHIFT", modulo(reach.x.begin * channels, 4));
  launch.define("ITEMS_X", launch.group[0]);
  launch.define("ITEMS_Y", launch.group[1]);
  launch.define("ROWS", kItemRows);
  std::string& listed = launch.macros["TAP_MASKS"];
  for (const int mask : masks) listed += fmt::format("{}{}", listed.empty() ? "" : ", ", mask);
  launch.takes_before = launch.takes_after = true;
  launch.extra.add_bytes(weights.data(), weights.size() * sizeof(float));
  launch.extra.add(reach.x.begin).add(reach.y.begin).add(static_cast<cl_int>(convolve.edge));
  return launch;
}

}  // namespace

Launch make_launch(const plan::Convolve& convolve, const LaunchSite& site) {
  std::optional<Launch> tiled = tiled_launch(convolve, site);
  return tiled ? std::move(*tiled) : general_launch(convolve, site);
}

}  // namespace pixwind::opencl
