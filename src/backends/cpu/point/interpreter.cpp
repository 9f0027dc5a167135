#include <algorithm>

#include "backends/cpu/point/planar.h"

namespace pixwind::cpu {
namespace {

using plan::kNoOperand;
using plan::Op;

constexpr int kWholePiece = -1;

/// A program for the accumulator machine. Its first registers are the input planes.
struct MachineProgram {
  struct Constant {
    int number;
    float value;
  };

  std::vector<MachineInstruction> code;
  std::vector<Constant> constants;  ///< Registers of one block, to fill before running.
  std::vector<int> results;         ///< A whole piece for each output channel.
  int register_count = 0;
};

bool is_leaf(const plan::Instruction& instruction) {
  return instruction.op == Op::Sample || instruction.op == Op::Constant;
}

class Translator {
 public:
  Translator(const plan::Point& point, int input_count)
      : point_(point), homes_(point.code.size()), uses_left_(point.code.size()) {
    program_.register_count = input_count;
    for (std::size_t i = 0; i < point.code.size(); ++i) {
      const plan::Instruction& instruction = point.code[i];
      for (const int operand : instruction.operands) {
        if (operand != kNoOperand) ++uses_left_[operand];
      }
      if (instruction.op == Op::Sample) homes_[i] = {instruction.input, kWholePiece};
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
    MachineInstruction& step = program_.code.emplace_back(MachineInstruction{.op = instruction.op});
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

class Interpreter : public PlanarRunner {
 public:
  explicit Interpreter(const PlanarProgram& planar)
      : planar_(planar),
        inputs_(static_cast<int>(planar.input_types.size())),
        program_(Translator(planar.point, inputs_).run()) {}

  void begin(Scratch& scratch) const override {
    scratch.register_memory.reserve(sizeof(float) * program_.register_count * kPointPiece);
    scratch.registers.resize(program_.register_count);
    for (int r = 0; r < program_.register_count; ++r) scratch.registers[r] = home(r, scratch);
    for (const auto [number, value] : program_.constants) {
      std::fill_n(scratch.registers[number], kPointBlock, value);
    }
  }

  void run(std::byte* const* planes, int count, Scratch& scratch) const override {
    for (int i = 0; i < inputs_; ++i) {
      const SampleType type = planar_.input_types[i];
      if (type == SampleType::F32) {
        scratch.registers[i] = reinterpret_cast<float*>(planes[i]);
      } else {
        scratch.kernels.load[static_cast<int>(type)](planes[i], home(i, scratch), count);
      }
    }
    scratch.kernels.interpret(program_.code, scratch.registers.data(), count);
    std::byte* const* out = planes + inputs_;
    for (const int result : program_.results) {
      scratch.kernels.store[static_cast<int>(planar_.output_type)](scratch.registers[result],
                                                                   *out++, count);
    }
  }

 private:
  static float* home(int number, const Scratch& scratch) {
    return scratch.register_memory.as<float>() + number * kPointPiece;
  }

  PlanarProgram planar_;  // it keeps the tables alive
  int inputs_;
  MachineProgram program_;
};

}  // namespace

std::unique_ptr<PlanarRunner> interpreted(const PlanarProgram& program) {
  return std::make_unique<Interpreter>(program);
}

}  // namespace pixwind::cpu
