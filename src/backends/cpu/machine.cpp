#include "backends/cpu/machine.h"

#include <algorithm>

namespace pixwind::cpu {
namespace {

using plan::kNoOperand;
using plan::Op;

constexpr int kWholePiece = -1;

bool is_leaf(const plan::Instruction& instruction) {
  return instruction.op == Op::Sample || instruction.op == Op::Constant;
}

class Translator {
 public:
  Translator(const plan::Point& point, int input_count)
      : point_(point), homes_(point.code.size()), uses_left_(point.code.size()) {
    program_.register_count = 4 * input_count;
    for (std::size_t i = 0; i < point.code.size(); ++i) {
      const plan::Instruction& instruction = point.code[i];
      for (const int operand : instruction.operands) {
        if (operand != kNoOperand) ++uses_left_[operand];
      }
      if (instruction.op == Op::Sample)
        homes_[i] = {4 * instruction.input + instruction.channel, kWholePiece};
      if (instruction.op == Op::Constant) {
        homes_[i] = {program_.register_count++};
        program_.constants.push_back({homes_[i].number, instruction.constant});
      }
    }
  }

  MachineProgram run() {
    for (int i = 0; i < std::ssize(point_.code); ++i) {
      if (!is_leaf(point_.code[i])) compute(i);
    }
    save_held();
    for (const int result : point_.results) {
      if (homes_[result].offset_mask == 0) {  // a constant, as a whole piece
        emit(MachineInstruction::kLoad, homes_[result]);
        homes_[result] = {program_.register_count++, kWholePiece};
        emit(MachineInstruction::kStore, homes_[result]);
      }
      program_.results.push_back(homes_[result].number);
    }
    return std::move(program_);
  }

 private:
  void emit(Op op, Register operand) { program_.code.push_back({.op = op, .operands = {operand}}); }

  bool is_result(int value) const {
    return std::find(point_.results.begin(), point_.results.end(), value) != point_.results.end();
  }

  // Gives the accumulator's value a register, if anything will still read it.
  void save_held() {
    if (held_ == kNoOperand || (uses_left_[held_] == 0 && !is_result(held_))) return;
    if (is_result(held_)) {
      homes_[held_] = {program_.register_count++, kWholePiece};
    } else {
      if (idle_.empty()) idle_.push_back(program_.register_count++);
      homes_[held_] = {idle_.back()};
      idle_.pop_back();
    }
    emit(MachineInstruction::kStore, homes_[held_]);
  }

  void release(int value) {
    if (--uses_left_[value] > 0 || is_leaf(point_.code[value]) || is_result(value)) return;
    idle_.push_back(homes_[value].number);
  }

  void compute(int number) {
    const plan::Instruction& instruction = point_.code[number];
    plan::Operands operands = instruction.operands;
    const bool commutes =
        instruction.op == Op::Add || instruction.op == Op::Multiply || instruction.op == Op::Fma;
    if (commutes && operands[1] == held_) std::swap(operands[0], operands[1]);

    const bool continues = held_ != kNoOperand && operands[0] == held_;
    if (continues) --uses_left_[held_];
    save_held();
    if (!continues && operands[0] != kNoOperand) {
      emit(MachineInstruction::kLoad, homes_[operands[0]]);
      release(operands[0]);
    }
    MachineInstruction& step = program_.code.emplace_back(
        MachineInstruction{.op = instruction.op, .key = instruction.key});
    if (instruction.table) step.table = *instruction.table;
    for (int k = 1; k < 4 && operands[k] != kNoOperand; ++k) {
      step.operands[k - 1] = homes_[operands[k]];
      release(operands[k]);
    }
    held_ = number;
  }

  const plan::Point& point_;
  MachineProgram program_;
  std::vector<Register> homes_;
  std::vector<int> uses_left_;
  std::vector<int> idle_;  // one-block registers that hold nothing
  int held_ = kNoOperand;  // the value in the accumulator
};

}  // namespace

MachineProgram translate(const plan::Point& point, int input_count) {
  return Translator(point, input_count).run();
}

}  // namespace pixwind::cpu
