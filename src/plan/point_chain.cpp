#include "plan/point_chain.h"

#include <algorithm>
#include <map>

namespace pixwind::plan {
namespace {

/// Goes through a program in order, and ends a Point wherever the next instruction would need one
/// input too many.
class ChainCutter {
 public:
  ChainCutter(const Point& program, const std::vector<NodePtr>& inputs)
      : program_(program), stored_(program.code.size()), last_use_(program.code.size()) {
    const int size = static_cast<int>(program.code.size());
    for (int i = 0; i < size; ++i) {
      const Instruction& instruction = program.code[i];
      if (instruction.op == Op::Sample)
        stored_[i] = {inputs[instruction.input], instruction.channel};
      for (const int operand : instruction.operands) {
        if (operand != kNoOperand) last_use_[operand] = i;
      }
    }
    for (const int result : program.results) last_use_[result] = size;
    any_input_ = inputs[0];
  }

  NodePtr run() {
    const int size = static_cast<int>(program_.code.size());
    for (int i = 0; i < size; ++i) make_room(program_.code[i].operands, i);
    make_room(program_.results, size);
    return point_of(program_.results, size);
  }

 private:
  /// Where a value can be read.
  struct Stored {
    NodePtr picture;
    int channel = 0;
  };

  bool is_computed(int i) const { return program_.code[i].operands[0] != kNoOperand; }

  void add_inputs(std::span<const int> values, std::vector<NodePtr>& inputs) const {
    for (const int value : values) {
      if (value == kNoOperand || !stored_[value].picture) continue;
      const NodePtr& picture = stored_[value].picture;
      if (std::ranges::find(inputs, picture) == inputs.end()) inputs.push_back(picture);
    }
  }

  // Lets the current Point read `values` for the instruction `next`, or else starts a new one.
  void make_room(std::span<const int> values, int next) {
    std::vector<NodePtr> more = inputs_;
    add_inputs(values, more);
    if (more.size() <= Point::kMostInputs) {
      inputs_ = std::move(more);
      return;
    }
    store_live_values(next);
    first_ = next;
    inputs_.clear();
    add_inputs(values, inputs_);
  }

  void store_live_values(int end) {
    std::vector<int> live;
    for (int i = first_; i < end; ++i) {
      if (is_computed(i) && last_use_[i] >= end) live.push_back(i);
    }
    for (std::span rest(live); !rest.empty();) {
      const std::span some = rest.first(std::min<std::size_t>(4, rest.size()));
      const NodePtr picture = point_of(some, end);
      for (int c = 0; c < std::ssize(some); ++c) stored_[some[c]] = {picture, c};
      rest = rest.subspan(some.size());
    }
  }

  // The Point that runs the current instructions up to `end`, and gives `results`.
  NodePtr point_of(std::span<const int> results, int end) const {
    return point(inputs_.empty() ? std::vector{any_input_} : inputs_,
                 [&](std::span<const Pixel> in) {
                   std::map<int, Value> computed;
                   const auto value_of = [&](int i) {
                     const Instruction& instruction = program_.code[i];
                     if (const auto known = computed.find(i); known != computed.end())
                       return known->second;
                     if (instruction.op == Op::Constant) return Value(instruction.constant);
                     if (instruction.op == Op::Random) return random(instruction.key, in[0][0]);
                     if (instruction.op == Op::X) return position_of(in[0][0]).x;
                     if (instruction.op == Op::Y) return position_of(in[0][0]).y;
                     return in[std::ranges::find(inputs_, stored_[i].picture) - inputs_.begin()]
                              [stored_[i].channel];
                   };
                   for (int i = first_; i < end; ++i) {
                     if (!is_computed(i)) continue;
                     std::vector<Value> operands;
                     for (const int operand : program_.code[i].operands) {
                       if (operand != kNoOperand) operands.push_back(value_of(operand));
                     }
                     computed[i] = Value::apply(program_.code[i], operands);
                   }
                   Pixel pixel(results.size());
                   std::ranges::transform(results, pixel.begin(), value_of);
                   return pixel;
                 });
  }

  const Point& program_;
  std::vector<Stored> stored_;
  std::vector<int> last_use_;
  NodePtr any_input_;  // gives the size to a Point that reads no sample

  // The current Point.
  int first_ = 0;
  std::vector<NodePtr> inputs_;
};

}  // namespace

NodePtr point_chain(const Point& program, const std::vector<NodePtr>& inputs) {
  return ChainCutter(program, inputs).run();
}

}  // namespace pixwind::plan
