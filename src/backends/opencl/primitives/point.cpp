#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "backends/opencl/primitives/launch.h"

namespace pixwind::opencl {
namespace {

using plan::Op;

// The function in point_ops.cl that carries an operation out.
std::string_view function_name(Op op) {
  switch (op) {
    case Op::Add: return "op_add";
    case Op::Subtract: return "op_subtract";
    case Op::Multiply: return "op_multiply";
    case Op::Divide: return "op_divide";
    case Op::Fma: return "fma";
    case Op::Min: return "op_min";
    case Op::Max: return "op_max";
    case Op::Abs: return "fabs";
    case Op::Floor: return "floor";
    case Op::IfLess: return "op_if_less";
    case Op::Sqrt: return "SQRT4";
    case Op::Exponent: return "op_exponent";
    case Op::Power2: return "op_power2";
    case Op::Lookup:
    case Op::Random:
    case Op::X:
    case Op::Y:
    case Op::Sample:
    case Op::Constant: break;
  }
  return {};
}

// Constants, tables and keys are arguments, so programs that differ in them alone share one
// compilation.
std::string statements(const plan::Point& point, std::vector<float>& constants) {
  std::map<const void*, std::size_t> table_starts;
  std::string text;
  for (std::size_t i = 0; i < point.code.size(); ++i) {
    const plan::Instruction& instruction = point.code[i];
    std::string value;
    if (instruction.op == Op::Sample) {
      value = fmt::format("pixels{}[{}]", instruction.input, instruction.channel);
    } else if (instruction.op == Op::Constant) {
      value = fmt::format("constants[{}]", constants.size());
      constants.push_back(instruction.constant);
    } else if (instruction.op == Op::Random) {
      value = fmt::format("op_random(constants + {}, x, y)", constants.size());
      constants.push_back(std::bit_cast<float>(instruction.key));
    } else if (instruction.op == Op::X) {
      value = "convert_float4(x + (int4)(0, 1, 2, 3))";
    } else if (instruction.op == Op::Y) {
      value = "(float4)((float)y)";
    } else if (instruction.op == Op::Lookup) {
      const std::vector<float>& table = *instruction.table;
      const auto [start, is_new] = table_starts.try_emplace(&table, constants.size());
      if (is_new) constants.insert(constants.end(), table.begin(), table.end());
      value = fmt::format("op_lookup(constants + {}, {}, v{})", start->second, table.size(),
                          instruction.operands[0]);
    } else {
      for (const int operand : instruction.operands) {
        if (operand == plan::kNoOperand) break;
        value += fmt::format("{}v{}", value.empty() ? "" : ", ", operand);
      }
      value = fmt::format("{}({})", function_name(instruction.op), value);
    }
    text += fmt::format("const float4 v{} = {}; \\\n", i, value);
  }
  for (std::size_t c = 0; c < point.results.size(); ++c) {
    text += fmt::format("result[{}] = v{}; \\\n", c, point.results[c]);
  }
  return text;
}

// One kernel serves every such program, so a new chain needs no compiling either.
std::optional<Launch> byte_tables_launch(const plan::Point& point, const LaunchSite& site) {
  constexpr int kRows = 4;
  const int items = std::min(128, site.most_items);
  const Layout& layout = site.step.layout;
  if (site.step.inputs.size() != 1 || site.input_layout() != layout ||
      layout.type != SampleType::U8) {
    return std::nullopt;
  }
  const std::optional<plan::ByteTables> tables = plan::byte_tables(point);
  if (!tables) return std::nullopt;
  Launch launch{.name = "byte_tables",
                .inputs = site.step.inputs,
                .group = {items, 1},
                .group_samples = 16 * items,
                .group_rows = kRows};
  launch.define("CHANNELS", layout.channels);
  launch.define("ITEMS", items);
  launch.define("ROWS", kRows);
  launch.add_table(site.device, std::vector(tables->begin(), tables->end()));
  return launch;
}

std::optional<plan::Point> per_sample_form(const LaunchSite& site) {
  std::vector<int> channels(site.step.inputs.size());
  for (int i = 0; i < std::ssize(channels); ++i) channels[i] = site.input_layout(i).channels;
  return plan::per_sample_form(std::get<plan::Point>(site.step.primitive), channels);
}

// Whether four samples are a whole pixel, in every picture of the site's Point.
bool has_pixels_of_four(const LaunchSite& site) {
  const auto has_four = [&](int step) { return site.segment.steps[step].layout.channels == 4; };
  return site.step.layout.channels == 4 && std::ranges::all_of(site.step.inputs, has_four) &&
         !reads_position(std::get<plan::Point>(site.step.primitive));
}

// Adds the site's input `i` to the kernel's parameters.
void add_input(Launch& launch, const LaunchSite& site, int i) {
  launch.inputs.push_back(site.step.inputs[i]);
  launch.macros["POINT_INPUTS"] += fmt::format("INPUT(in{}), ", i);
}

// Statements that replace `value`, which is of the step `computed`, by the site's result.
std::string applied_to_value(Launch& launch, const LaunchSite& site, int computed) {
  const std::optional<plan::Point> per_sample = per_sample_form(site);
  const std::string_view form = per_sample ? "SAMPLES" : "PIXEL";
  std::string loads;
  for (int i = 0; i < std::ssize(site.step.inputs); ++i) {
    std::string value = "value";
    if (site.step.inputs[i] != computed) {
      add_input(launch, site, i);
      value =
          fmt::format("load4(ROW(in{}, y), {}, x)", i, static_cast<int>(site.input_layout(i).type));
    }
    loads += fmt::format("FROM_{}(pixels{}, {}); \\\n", form, i, value);
  }
  launch.has_program = true;
  const plan::Point& point = per_sample ? *per_sample : std::get<plan::Point>(site.step.primitive);
  return fmt::format("{{ float4 result[4]; {}{} value = TO_{}(result); }}", loads,
                     statements(point, launch.constants), form);
}

}  // namespace

bool fits_after(const LaunchSite& site) {
  return std::holds_alternative<plan::Point>(site.step.primitive) &&
         (has_pixels_of_four(site) || per_sample_form(site));
}

bool fits_before(const LaunchSite& site) {
  constexpr std::size_t kLongest = 16;  // kernels load a sample several times
  const auto* point = std::get_if<plan::Point>(&site.step.primitive);
  return point != nullptr && site.step.inputs.size() == 1 && point->code.size() <= kLongest &&
         fits_after(site);
}

void add_after(Launch& launch, const LaunchSite& site, int computed) {
  launch.macros["AFTER"] = applied_to_value(launch, site, computed);
  launch.define("OUT_TYPE", static_cast<int>(site.step.layout.type));
  launch.takes_after = false;
}

void add_before(Launch& launch, const LaunchSite& site) {
  launch.inputs[0] = site.step.inputs[0];
  launch.macros["BEFORE"] = applied_to_value(launch, site, launch.inputs[0]);
  launch.define("IN_TYPE", static_cast<int>(site.input_layout().type));
}

Launch make_launch(const plan::Point& point, const LaunchSite& site) {
  if (std::optional<Launch> tables = byte_tables_launch(point, site)) return std::move(*tables);
  const std::optional<plan::Point> per_sample = per_sample_form(site);
  const int out_channels = per_sample ? 1 : site.step.layout.channels;
  Launch launch{.name = "point", .has_program = true};
  launch.group_samples = 4 * out_channels * launch.group[0];
  launch.define("OUT_TYPE", static_cast<int>(site.step.layout.type));
  launch.define("OUT_CHANNELS", out_channels);
  std::string& body = launch.macros["POINT_BODY"];
  for (int i = 0; i < std::ssize(site.step.inputs); ++i) {
    const Layout& layout = site.input_layout(i);
    add_input(launch, site, i);
    body += fmt::format("LOAD_PIXELS(pixels{0}, in{0}, {1}, {2}); \\\n", i,
                        static_cast<int>(layout.type), per_sample ? 1 : layout.channels);
  }
  body += statements(per_sample ? *per_sample : point, launch.constants);
  return launch;
}

}  // namespace pixwind::opencl
