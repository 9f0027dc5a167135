#include <algorithm>

#include "plan/formula.h"
#include "plan/rewrites.h"

namespace pixwind::plan {
namespace {

constexpr int kByteValues = 256;
constexpr double kFewestPixels = 16'384;  // a smaller picture is done before its tables are
constexpr int kLookupCost = 5;            // in instructions

/// What an instruction's value depends on.
struct Dependence {
  static constexpr int kNothing = -1;
  static constexpr int kMore = -2;

  int sample = kNothing;  // the Sample instruction, if it is one 8-bit sample and nothing else
  int cost = 0;
};

std::vector<Dependence> find_dependences(const Segment& segment, const Step& step,
                                         const Point& point) {
  std::vector<Dependence> all(point.code.size());
  for (int i = 0; i < std::ssize(all); ++i) {
    const Instruction& instruction = point.code[i];
    Dependence& own = all[i];
    if (instruction.op == Op::Sample) {
      const bool is_byte =
          segment.steps[step.inputs[instruction.input]].layout.type == SampleType::U8;
      own.sample = is_byte ? i : Dependence::kMore;
    } else if (reads_position(instruction.op)) {
      own.sample = Dependence::kMore;
    } else if (instruction.op != Op::Constant) {
      own.cost = instruction.op == Op::Lookup ? kLookupCost : 1;
    }
    for (const int operand : instruction.operands) {
      if (operand == kNoOperand || all[operand].sample == Dependence::kNothing) continue;
      const bool agrees = own.sample == Dependence::kNothing || own.sample == all[operand].sample;
      own.sample = agrees ? all[operand].sample : Dependence::kMore;
      own.cost = std::min(own.cost + all[operand].cost, kLookupCost + 1);
    }
  }
  return all;
}

// For each instruction, its value when all samples are 0, 1 and so on.
std::vector<std::vector<float>> tabulate(const Point& point) {
  std::vector tables(point.code.size(), std::vector<float>(kByteValues));
  std::vector<float> values;
  for (int byte = 0; byte < kByteValues; ++byte) {
    evaluate_all(point, values, [&](const Instruction&) { return static_cast<float>(byte); });
    for (std::size_t i = 0; i < tables.size(); ++i) tables[i][byte] = values[i];
  }
  return tables;
}

Point with_tables(const Segment& segment, const Step& step, const Point& point) {
  const std::vector<Dependence> dependences = find_dependences(segment, step, point);
  const auto pays = [](const Dependence& d) { return d.sample >= 0 && d.cost > kLookupCost; };
  if (std::none_of(dependences.begin(), dependences.end(), pays)) return point;
  const std::vector<std::vector<float>> tables = tabulate(point);

  PointBuilder builder;
  std::vector<Pixel> inputs;
  for (const int input : step.inputs) {
    inputs.push_back(
        builder.pixel(static_cast<int>(inputs.size()), segment.steps[input].layout.channels));
  }
  // Equal tables become one, so that channels with one formula still have one. finish() then
  // drops the look-ups that only other look-ups replaced.
  std::map<std::string_view, std::shared_ptr<const std::vector<float>>> shared;
  std::vector<Value> values;
  for (std::size_t i = 0; i < point.code.size(); ++i) {
    if (!pays(dependences[i])) {
      values.push_back(builder.replay(point.code[i], values, inputs));
      continue;
    }
    auto& table =
        shared[{reinterpret_cast<const char*>(tables[i].data()), kByteValues * sizeof(float)}];
    if (!table) table = std::make_shared<const std::vector<float>>(tables[i]);
    values.push_back(lookup(table, values[dependences[i].sample]));
  }
  Pixel results;
  for (const int result : point.results) results.push_back(values[result]);
  return builder.finish(results);
}

}  // namespace

void tabulate_byte_chains(Segment& segment) {
  for (Step& step : segment.steps) {
    auto* point = std::get_if<Point>(&step.primitive);
    if (point == nullptr || 1.0 * step.layout.width * step.layout.height < kFewestPixels) continue;
    *point = with_tables(segment, step, *point);
  }
}

}  // namespace pixwind::plan
