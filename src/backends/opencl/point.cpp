#include <fmt/core.h>

#include "backends/opencl/pass.h"

namespace pixwind::opencl {
namespace {

using plan::Op;

// The function in point.cl that carries an operation out.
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
    case Op::Sample:
    case Op::Constant: break;
  }
  return {};
}

// Constants are arguments, so programs that differ in them alone share one compilation.
std::string statements(const plan::Point& point, std::vector<float>& constants) {
  std::string text;
  for (std::size_t i = 0; i < point.code.size(); ++i) {
    const plan::Instruction& instruction = point.code[i];
    std::string value;
    if (instruction.op == Op::Sample) {
      value = fmt::format("pixels{}[{}]", instruction.input, instruction.channel);
    } else if (instruction.op == Op::Constant) {
      value = fmt::format("constants[{}]", constants.size());
      constants.push_back(instruction.constant);
    } else {
      for (const int operand : instruction.operands) {
        if (operand != plan::kNoOperand)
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

}  // namespace

Pass make_pass(const plan::Point& point, const PassSite& site) {
  std::vector<int> channels(site.step.inputs.size());
  for (int i = 0; i < std::ssize(channels); ++i) channels[i] = site.input_layout(i).channels;
  const std::optional<plan::Point> per_sample = plan::per_sample_form(point, channels);
  const plan::Point& program = per_sample ? *per_sample : point;
  const int out_channels = static_cast<int>(program.results.size());

  std::string parameters;
  std::string loads;
  for (int i = 0; i < std::ssize(channels); ++i) {
    parameters += fmt::format("INPUT(in{}), ", i);
    loads += fmt::format("LOAD_PIXELS(pixels{0}, in{0}, {1}, {2}); \\\n", i,
                         static_cast<int>(site.input_layout(i).type), per_sample ? 1 : channels[i]);
  }
  std::vector<float> constants;
  Pass pass = site.start("point", 4 * out_channels);
  pass.define("OUT_CHANNELS", out_channels);
  pass.definitions += fmt::format("#define POINT_INPUTS {}\n#define POINT_BODY {}{}\n", parameters,
                                  loads, statements(program, constants));
  pass.add_table(site.device, constants);
  return pass;
}

}  // namespace pixwind::opencl
