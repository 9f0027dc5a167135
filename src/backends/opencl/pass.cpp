#include "backends/opencl/pass.h"

#include <fmt/core.h>

namespace pixwind::opencl {

void Pass::define(std::string_view macro, int value) {
  definitions += fmt::format("#define {} {}\n", macro, value);
}

Pass PassSite::start(std::string name, int item_samples) const {
  Pass pass{.name = std::move(name), .inputs = step.inputs};
  pass.group_samples = pass.group[0] * item_samples;
  pass.define("IN_TYPE", static_cast<int>(input_layout().type));
  pass.define("OUT_TYPE", static_cast<int>(step.layout.type));
  return pass;
}

Pass make_pass(const plan::Filter& filter, const PassSite& site) {
  Pass pass = filter.axis == plan::Axis::X ? site.start("filter_x", 1) : site.start("filter_y", 4);
  pass.add_table(site.device, filter.weights);
  pass.extra.add(static_cast<cl_int>(filter.weights.size()));
  pass.extra.add(filter.offset).add(filter.dilation).add(static_cast<cl_int>(filter.edge));
  return pass;
}

Pass make_pass(const plan::Resample& resample, const PassSite& site) {
  Pass pass =
      resample.axis == plan::Axis::X ? site.start("resample_x", 1) : site.start("resample_y", 4);
  pass.add_table(site.device, resample.first);
  pass.add_table(site.device, resample.starts);
  pass.add_table(site.device, resample.weights);
  return pass;
}

Pass make_pass(const plan::Convolve& convolve, const PassSite& site) {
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

Pass make_pass(const plan::Remap& remap, const PassSite& site) {
  Pass pass = site.start("remap", site.step.layout.channels);
  pass.add_table(site.device, remap.columns);
  pass.add_table(site.device, remap.rows);
  pass.extra.add(remap.fill).add(static_cast<cl_int>(remap.transposed));
  return pass;
}

}  // namespace pixwind::opencl
