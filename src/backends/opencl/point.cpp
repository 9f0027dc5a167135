#include <fmt/core.h>

#include <bit>

#include "backends/opencl/pass.h"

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
    case Op::Sqrt: return "sqrt";
    case Op::Exponent: return "op_exponent";
    case Op::Power2: return "op_power2";
    case Op::Lookup:
    case Op::Random:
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
std::optional<Pass> byte_tables_pass(const plan::Point& point, const PassSite& site) {
  constexpr int kItems = 128;
  constexpr int kRows = 4;
  const Layout& layout = site.step.layout;
  if (site.step.inputs.size() != 1 || site.input_layout() != layout ||
      layout.type != SampleType::U8) {
    return std::nullopt;
  }
  const std::optional<plan::ByteTables> tables = plan::byte_tables(point);
  if (!tables) return std::nullopt;
  Pass pass{.name = "byte_tables",
            .inputs = site.step.inputs,
            .group = {kItems, 1},
            .group_samples = 16 * kItems,
            .group_rows = kRows};
  pass.define("CHANNELS", layout.channels);
  pass.define("ITEMS", kItems);
  pass.define("ROWS", kRows);
  pass.add_table(site.device, std::vector(tables->begin(), tables->end()));
  return pass;
}

}  // namespace

std::optional<plan::Point> per_sample_form(const PassSite& site) {
  std::vector<int> channels(site.step.inputs.size());
  for (int i = 0; i < std::ssize(channels); ++i) channels[i] = site.input_layout(i).channels;
  return plan::per_sample_form(std::get<plan::Point>(site.step.primitive), channels);
}

void add_program(Pass& pass, const plan::Point& program, bool per_sample, const PassSite& site,
                 int computed) {
  std::string parameters;
  std::string loads;
  for (int i = 0; i < std::ssize(site.step.inputs); ++i) {
    if (site.step.inputs[i] == computed) {
      loads += fmt::format("const float4 pixels{}[1] = {{computed}}; \\\n", i);
      continue;
    }
    const Layout& layout = site.input_layout(i);
    pass.inputs.push_back(site.step.inputs[i]);
    parameters += fmt::format("INPUT(in{}), ", i);
    loads += fmt::format("LOAD_PIXELS(pixels{0}, in{0}, {1}, {2}); \\\n", i,
                         static_cast<int>(layout.type), per_sample ? 1 : layout.channels);
  }
  std::vector<float> constants;
  pass.definitions +=
      fmt::format("#define POINT_INPUTS {}\n#define POINT_BODY {}{}\n#line 1 \"point_ops.cl\"\n{}",
                  parameters, loads, statements(program, constants), kernel_source("point_ops"));
  pass.add_table(site.device, constants);
}

Pass make_pass(const plan::Point& point, const PassSite& site) {
  if (std::optional<Pass> tables = byte_tables_pass(point, site)) return std::move(*tables);
  const std::optional<plan::Point> per_sample = per_sample_form(site);
  const int out_channels = per_sample ? 1 : site.step.layout.channels;
  Pass pass{.name = "point"};
  pass.group_samples = 4 * out_channels * pass.group[0];
  pass.define("OUT_TYPE", static_cast<int>(site.step.layout.type));
  pass.define("OUT_CHANNELS", out_channels);
  add_program(pass, per_sample ? *per_sample : point, per_sample.has_value(), site);
  return pass;
}

}  // namespace pixwind::opencl
