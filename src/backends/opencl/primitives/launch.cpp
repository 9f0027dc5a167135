#include "backends/opencl/primitives/launch.h"

#include <fmt/core.h>

namespace pixwind::opencl {

std::string Launch::definitions() const {
  std::map<std::string, std::string> all = macros;
  if (has_program) all["POINT_CONSTANTS"] = ", global const float* restrict constants";
  for (const char* place : {"BEFORE", "AFTER", "POINT_INPUTS", "POINT_CONSTANTS"}) all[place];
  std::string text;
  for (const auto& [macro, value] : all) text += fmt::format("#define {} {}\n", macro, value);
  if (has_program) text += fmt::format("#line 1 \"point_ops.cl\"\n{}", kernel_source("point_ops"));
  return text;
}

void Launch::drop_rows_to_fit(int most_items) {
  for (; items() > most_items && group[1] > 1; group[1] /= 2) group_rows /= 2;
}

Size Launch::groups(const Layout& output, Span rows) const {
  if (aligns_rows) rows.begin -= rows.begin % group_rows;
  const int across = ceil_div(output.width * output.channels + extra_samples, group_samples);
  return {round_up(across, group_multiple), ceil_div(rows.size(), group_rows)};
}

const plan::Step* LaunchSite::private_step(int number) const {
  const plan::Step& other = segment.steps[number];
  return uses[number] == 1 && other.layout.type == SampleType::F32 ? &other : nullptr;
}

Launch LaunchSite::start(std::string name, int item_samples) const {
  Launch launch{.name = std::move(name), .inputs = step.inputs};
  launch.group_samples = launch.group[0] * item_samples;
  launch.define("IN_TYPE", static_cast<int>(input_layout().type));
  launch.define("OUT_TYPE", static_cast<int>(step.layout.type));
  return launch;
}

}  // namespace pixwind::opencl
