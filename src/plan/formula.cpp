#include "plan/formula.h"

#include <bit>

namespace pixwind::plan {
namespace {

Value emit(Op op, std::initializer_list<Value> operands) {
  return Value::apply({.op = op}, {operands.begin(), operands.size()});
}

}  // namespace

bool Value::same_as(const Value& other) const {
  return builder_ == other.builder_ && number_ == other.number_ && constant_ == other.constant_;
}

Value Value::apply(Instruction instruction, std::span<const Value> operands) {
  PointBuilder* builder = nullptr;
  std::array<float, 4> constants{};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].builder_ != nullptr) builder = operands[i].builder_;
    constants[i] = operands[i].constant_;
  }
  if (builder == nullptr) return evaluate(instruction, constants);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    instruction.operands[i] = builder->number_of(operands[i]);
  }
  return {builder, builder->add(instruction)};
}

Value operator+(Value a, Value b) {
  if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
  return emit(Op::Add, {a, b});
}

Value operator-(Value a, Value b) {
  return b.is(0) ? a : emit(Op::Subtract, {a, b});
}

Value operator*(Value a, Value b) {
  if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
  return emit(Op::Multiply, {a, b});
}

Value operator/(Value a, Value b) {
  return b.is(1) ? a : emit(Op::Divide, {a, b});
}

Value fma(Value a, Value b, Value c) {
  if (a.is(1) || b.is(1) || c.is(0)) return a * b + c;
  return emit(Op::Fma, {a, b, c});
}

Value min(Value a, Value b) {
  return emit(Op::Min, {a, b});
}

Value max(Value a, Value b) {
  return emit(Op::Max, {a, b});
}

Value abs(Value a) {
  return emit(Op::Abs, {a});
}

Value floor(Value a) {
  return emit(Op::Floor, {a});
}

Value sqrt(Value a) {
  return emit(Op::Sqrt, {a});
}

Value exponent(Value a) {
  return emit(Op::Exponent, {a});
}

Value power2(Value a) {
  return emit(Op::Power2, {a});
}

Value lookup(std::shared_ptr<const std::vector<float>> table, Value index) {
  return Value::apply({.op = Op::Lookup, .table = std::move(table)}, {&index, 1});
}

Value random(std::uint32_t key, Value sample) {
  return sample.builder_->random(key);
}

Position position_of(Value sample) {
  return sample.builder_->position();
}

Value if_less(Value a, Value b, Value then, Value otherwise) {
  return emit(Op::IfLess, {a, b, then, otherwise});
}

Value clamp(Value a, Value least, Value most) {
  return min(max(a, least), most);
}

Value PointBuilder::sample(int input, int channel) {
  return {this, add({.op = Op::Sample, .input = input, .channel = channel})};
}

Pixel PointBuilder::pixel(int input, int channels) {
  Pixel result;
  for (int channel = 0; channel < channels; ++channel) result.push_back(sample(input, channel));
  return result;
}

Value PointBuilder::random(std::uint32_t key) {
  return {this, add({.op = Op::Random, .key = key})};
}

Position PointBuilder::position() {
  return {{this, add({.op = Op::X})}, {this, add({.op = Op::Y})}};
}

Value PointBuilder::replay(const Instruction& instruction, std::span<const Value> values,
                           std::span<const Pixel> inputs) {
  if (instruction.op == Op::Sample) return inputs[instruction.input][instruction.channel];
  if (reads_position(instruction.op)) return {this, add(instruction)};
  std::vector<Value> operands;
  for (const int operand : instruction.operands) {
    if (operand != kNoOperand) operands.push_back(values[operand]);
  }
  return Value::apply(instruction, operands);
}

Pixel PointBuilder::call(const Point& point, std::span<const Pixel> inputs) {
  std::vector<Value> values;
  values.reserve(point.code.size());
  for (const Instruction& instruction : point.code)
    values.push_back(replay(instruction, values, inputs));
  Pixel results;
  for (const int result : point.results) results.push_back(values[result]);
  return results;
}

Point PointBuilder::finish(const Pixel& results) {
  Point point;
  for (const Value& result : results) point.results.push_back(number_of(result));

  std::vector<bool> needed(code_.size());
  for (const int result : point.results) needed[result] = true;
  for (std::size_t i = code_.size(); i-- > 0;) {
    for (const int operand : code_[i].operands) {
      if (needed[i] && operand != kNoOperand) needed[operand] = true;
    }
  }

  std::vector<int> renumbered(code_.size());
  for (std::size_t i = 0; i < code_.size(); ++i) {
    if (!needed[i]) continue;
    renumbered[i] = static_cast<int>(point.code.size());
    for (int& operand : point.code.emplace_back(code_[i]).operands) {
      if (operand != kNoOperand) operand = renumbered[operand];
    }
  }
  for (int& result : point.results) result = renumbered[result];
  return point;
}

int PointBuilder::add(const Instruction& instruction) {
  const auto [a, b, c, d] = instruction.operands;
  const auto [entry, is_new] = numbers_.try_emplace(
      {static_cast<int>(instruction.op), a, b, c, d, std::bit_cast<int>(instruction.constant),
       instruction.input, instruction.channel, instruction.key,
       reinterpret_cast<std::intptr_t>(instruction.table.get())},
      static_cast<int>(code_.size()));
  if (is_new) code_.push_back(instruction);
  return entry->second;
}

int PointBuilder::number_of(const Value& value) {
  if (value.builder_ != nullptr) return value.number_;
  return add({.op = Op::Constant, .constant = value.constant_});
}

}  // namespace pixwind::plan
