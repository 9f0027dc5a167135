#include "backends/opencl/primitives/launch.h"

#include <fmt/core.h>

namespace pixwind::opencl {

std::string Pass::definitions() const {
  std::map<std::string, std::string> all = macros;
  if (has_program) all["POINT_CONSTANTS"] = ", global const float* restrict constants";
  for (const char* place : {"BEFORE", "AFTER", "POINT_INPUTS", "POINT_CONSTANTS"}) all[place];
  std::string text;
  for (const auto& [macro, value] : all) text += fmt::format("#define {} {}\n", macro, value);
  if (has_program) text += fmt::format("#line 1 \"point_ops.cl\"\n{}", kernel_source("point_ops"));
  return text;
}

Size Pass::groups(const Layout& output, Span rows) const {
  if (aligns_rows) rows.begin -= rows.begin % group_rows;
  const int across = ceil_div(output.width * output.channels + extra_samples, group_samples);
  return {round_up(across, group_multiple), ceil_div(rows.size(), group_rows)};
}

const plan::Step* PassSite::private_step(int number) const {
  const plan::Step& other = segment.steps[number];
  return uses[number] == 1 && other.layout.type == SampleType::F32 ? &other : nullptr;
}

Pass PassSite::start(std::string name, int item_samples) const {
  Pass pass{.name = std::move(name), .inputs = step.inputs};
  pass.group_samples = pass.group[0] * item_samples;
  pass.define("IN_TYPE", static_cast<int>(input_layout().type));
  pass.define("OUT_TYPE", static_cast<int>(step.layout.type));
  return pass;
}

Pass make_pass(const plan::Filter& filter, const PassSite& site) {
  // A long filter's work-items compute eight neighbouring outputs, which share their loads.
  const bool is_long = filter.dilation == 1 && filter.weights.size() > 16;
  Pass pass;
  if (filter.axis == plan::Axis::Y) {
    pass = site.start("filter_y", 4);
    pass.define("ROWS", is_long ? 8 : 1);
    pass.group_rows *= is_long ? 8 : 1;
  } else if (is_long) {
    pass = site.start("filter_x_long", 1);
    pass.group = {128, 1};
    pass.group_samples = 128 * 8;
    pass.group_rows = 1;
    pass.group_multiple = site.step.layout.channels;
  } else {
    pass = site.start("filter_x", 1);
  }
  pass.add_table(site.device, filter.weights);
  pass.extra.add(static_cast<cl_int>(filter.weights.size()));
  pass.extra.add(filter.offset).add(filter.dilation).add(static_cast<cl_int>(filter.edge));
  return pass;
}

Pass make_pass(const plan::Remap& remap, const PassSite& site) {
  Pass pass = site.start("remap", site.step.layout.channels);
  pass.add_table(site.device, remap.columns);
  pass.add_table(site.device, remap.rows);
  pass.extra.add(remap.fill).add(static_cast<cl_int>(remap.transposed));
  return pass;
}

Pass make_pass(const plan::Hulls& hulls, const PassSite& site) {
  constexpr int kRun = 16;
  const int channels = site.step.layout.channels;
  Pass pass = site.start("hulls", hulls.dy == 0 ? kRun : 1);
  pass.define("RUN", kRun);
  if (hulls.dy == 0) {
    pass.extra_samples = kRun * channels;  // the last run has an item for each channel
  } else {
    pass.group_rows *= kRun;
    pass.extra_samples = std::abs(hulls.dx) * kRun * channels;  // runs that enter from the side
  }
  // The kernel walks down or to the right, and is told if that is against the direction.
  const int way = (hulls.dy != 0 ? hulls.dy : hulls.dx) < 0 ? -1 : 1;
  std::string nudges;
  for (const plan::Hulls::Nudge& nudge : plan::Hulls::kNudges) {
    nudges += fmt::format(" NUDGE({}, {}, {:d})", way * nudge.way, nudge.sign, nudge.checks_behind);
  }
  pass.macros["NUDGES"] = nudges;
  pass.define("REACH", plan::Hulls::kReach);
  pass.extra.add(way * hulls.dx).add(way * hulls.dy).add(hulls.step);
  return pass;
}

Pass make_pass(const plan::Spin& spin, const PassSite& site) {
  Pass pass = site.start("spin", 1);
  pass.group = {16, 16};  // a square's arcs cross the fewest cache lines
  pass.group_samples = 16 * site.step.layout.channels;
  pass.group_rows = 16;
  pass.define("IN_CHANNELS", site.input_layout().channels);
  pass.define("CHANNELS", site.step.layout.channels);
  pass.add_table(site.device, spin.turns);
  pass.extra.add(static_cast<cl_int>(spin.turns.size()))
      .add(spin.radius)
      .add(spin.left)
      .add(spin.top);
  return pass;
}

Pass make_pass(const plan::Warp& warp, const PassSite& site) {
  using plan::Warp;
  const Layout& in = site.input_layout();
  Pass pass = site.start("warp", in.channels);
  pass.define("CHANNELS", in.channels);
  pass.define("FALLOFF_STEPS", warp.falloff.empty() ? 0 : Warp::kFalloffSteps);
  pass.add_table(site.device, warp.falloff);
  pass.extra.add(warp.map);
  pass.extra.add(std::array{Warp::kLeast, Warp::most(in.width), Warp::most(in.height)});
  return pass;
}

Pass make_pass(const plan::Rank& rank, const PassSite& site) {
  const bool packed = site.step.layout.type == SampleType::Bit;
  const int run = packed ? 32 : site.step.layout.type == SampleType::U8 ? 16 : 4;
  Pass pass = site.start(packed ? "rank_bits" : "rank", run);
  pass.group = {32, 8};  // a page has few such runs to a row
  pass.group_samples = 32 * run;
  pass.group_rows = 8;
  if (!packed) {
    pass.define("RUN", run);
    pass.define("MIDDLE", rank.takes_extreme() ? 0 : 1);
    pass.define("LEAST", rank.takes_least() ? 1 : 0);
  }
  pass.add_table(site.device, rank.taps);
  pass.extra.add(static_cast<cl_int>(rank.taps.size())).add(rank.index);
  if (packed) pass.extra.add(rank.white_outside ? ~0U : 0U);
  return pass;
}

Pass make_pass(const plan::Threshold& threshold, const PassSite& site) {
  Pass pass = site.start("threshold", 16);
  pass.define("CHANNELS", site.input_layout().channels);
  pass.extra.add(threshold.least).add(threshold.most);
  return pass;
}

Pass make_pass(const plan::Sauvola& sauvola, const PassSite& site) {
  constexpr int kItems = 256;
  constexpr int kRows = 16;
  Pass pass = site.start("sauvola", 8);
  pass.group = {kItems, 1};
  pass.group_samples = 8 * kItems - round_up(2 * sauvola.radius, 8);
  pass.group_rows = kRows;
  pass.define("ITEMS", kItems);
  pass.define("ROWS", kRows);
  pass.define("NARROW", sauvola.is_narrow() ? 1 : 0);
  if (sauvola.is_narrow()) {
    pass.add_table(site.device, sauvola.narrow_limits());
  } else {
    pass.add_table(site.device, *sauvola.limits);
  }
  pass.extra.add(sauvola.radius).add(sauvola.inverse_area()).add(pass.group_samples);
  return pass;
}

Pass make_pass(const plan::Unpack& /*unpack*/, const PassSite& site) {
  return site.start("unpack", 16);
}

Pass make_pass(const plan::Logic& logic, const PassSite& site) {
  Pass pass = site.start("logic", 32);
  pass.inputs = {site.step.inputs.front(), site.step.inputs.back()};
  pass.extra.add(logic.truth);
  return pass;
}

}  // namespace pixwind::opencl
