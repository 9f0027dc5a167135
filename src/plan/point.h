#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace pixwind::plan {

/// Each is one correctly rounded float32 operation on the operands a, b, c and d, so that every
/// device gives the same bits. Comparisons with NaN are false.
enum class Op : std::uint8_t {
  Sample,    ///< Channel `channel` of input `input`, in levels.
  Constant,  ///< `constant`
  Add,       ///< a + b
  Subtract,  ///< a − b
  Multiply,  ///< a · b
  Divide,    ///< a / b
  Fma,       ///< a · b + c, rounded once
  Min,       ///< a < b ? a : b
  Max,       ///< a > b ? a : b
  Abs,       ///< |a|
  Floor,     ///< ⌊a⌋
  IfLess,    ///< a < b ? c : d
  Sqrt,      ///< √a
  Exponent,  ///< The exponent field of a, less its bias: ⌊log₂ |a|⌋ for a normal number.
  Power2,    ///< 2 to the power of a, first clamped to −126..127 (NaN to −126) and truncated.
  Lookup,    ///< `table`[a], with a first clamped to the table (NaN to 0) and truncated.
  Random,    ///< random_unit() of `key` at the pixel's position.
  X,         ///< The pixel's column.
  Y,         ///< The pixel's row.
};

/// Whether an operation's value comes from where the pixel is.
constexpr bool reads_position(Op op) {
  return op == Op::Random || op == Op::X || op == Op::Y;
}

constexpr int kNoOperand = -1;
using Operands = std::array<int, 4>;

struct Instruction {
  Op op = Op::Constant;
  Operands operands{kNoOperand, kNoOperand, kNoOperand, kNoOperand};  ///< Earlier instructions.
  float constant = 0;
  int input = 0;
  int channel = 0;
  std::uint32_t key = 0;
  std::shared_ptr<const std::vector<float>> table;
};

/// Computes each pixel from the same pixel of its inputs, which all have the output's size.
struct Point {
  /// Keeps a kernel's argument list within what every OpenCL device takes.
  static constexpr int kMostInputs = 8;

  std::vector<Instruction> code;
  std::vector<int> results;  ///< The instruction that gives each output channel.

  /// For the planner: it only divides its input's colours by its alpha, so that what shows of an
  /// error in them is 1/255 of it.
  bool undoes_alpha_weights = false;
};

/// The value of an instruction that reads neither a sample nor the position: the definition of `Op`
/// as code.
float evaluate(const Instruction& instruction, const std::array<float, 4>& operands);

/// The value of every instruction at one pixel. `given` supplies those that evaluate() does not.
template <class Given>
void evaluate_all(const Point& point, std::vector<float>& values, const Given& given) {
  values.resize(point.code.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Instruction& instruction = point.code[i];
    std::array<float, 4> operands{};
    for (int k = 0; k < 4 && instruction.operands[k] != kNoOperand; ++k) {
      operands[k] = values[instruction.operands[k]];
    }
    const bool is_given = instruction.op == Op::Sample || reads_position(instruction.op);
    values[i] = is_given ? given(instruction) : evaluate(instruction, operands);
  }
}

/// Whether the same input pixel may give different results in different places.
bool reads_position(const Point& point);

/// Whether each channel of the result is that of the first input.
bool only_copies(const Point& point);

/// For each channel, the 8-bit result for each value of an 8-bit sample.
using ByteTables = std::array<std::array<std::uint8_t, 256>, 4>;

/// Of a program on one 8-bit picture, if each channel of its result depends on that channel alone.
std::optional<ByteTables> byte_tables(const Point& point);

/// If every channel gets one formula, of that channel of the inputs alone: the formula as a
/// one-channel program. A back end may then treat rows as plain runs of samples.
std::optional<Point> per_sample_form(const Point& point, const std::vector<int>& input_channels);

}  // namespace pixwind::plan
