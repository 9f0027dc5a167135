#include "plan/point.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "plan/formula.h"
#include "plan/samples.h"

namespace pixwind::plan {
namespace {

int clamped_integer(float value, float least, float most) {
  return static_cast<int>(value > least ? std::min(value, most) : least);
}

}  // namespace

float evaluate(const Instruction& instruction, const std::array<float, 4>& operands) {
  const auto [a, b, c, d] = operands;
  switch (instruction.op) {
    case Op::Constant: return instruction.constant;
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Fma: return std::fma(a, b, c);
    case Op::Min: return a < b ? a : b;
    case Op::Max: return a > b ? a : b;
    case Op::Abs: return std::fabs(a);
    case Op::Floor: return std::floor(a);
    case Op::IfLess: return a < b ? c : d;
    case Op::Sqrt: return std::sqrt(a);
    case Op::Exponent: return static_cast<float>((std::bit_cast<int>(a) >> 23 & 255) - 127);
    case Op::Power2: return std::bit_cast<float>((clamped_integer(a, -126, 127) + 127) << 23);
    case Op::Lookup: {
      const std::vector<float>& table = *instruction.table;
      return table[clamped_integer(a, 0, static_cast<float>(table.size() - 1))];
    }
    case Op::Sample:
    case Op::Random:
    case Op::X:
    case Op::Y: break;
  }
  throw std::logic_error("not an arithmetic instruction");
}

bool reads_position(const Point& point) {
  return std::ranges::any_of(point.code, [](const Instruction& i) { return reads_position(i.op); });
}

bool only_copies(const Point& point) {
  for (int c = 0; c < std::ssize(point.results); ++c) {
    const Instruction& result = point.code[point.results[c]];
    if (result.op != Op::Sample || result.input != 0 || result.channel != c) return false;
  }
  return true;
}

std::optional<ByteTables> byte_tables(const Point& point) {
  if (reads_position(point)) return std::nullopt;
  std::vector<int> channels_read;  // a bit for each
  for (const Instruction& instruction : point.code) {
    int read = instruction.op == Op::Sample ? 1 << instruction.channel : 0;
    for (const int operand : instruction.operands) {
      if (operand != kNoOperand) read |= channels_read[operand];
    }
    channels_read.push_back(read);
  }
  const int channels = static_cast<int>(point.results.size());
  for (int c = 0; c < channels; ++c) {
    if ((channels_read[point.results[c]] & ~(1 << c)) != 0) return std::nullopt;
  }

  ByteTables tables{};
  std::vector<float> values;
  for (int byte = 0; byte < 256; ++byte) {
    evaluate_all(point, values, [&](const Instruction&) { return static_cast<float>(byte); });
    for (int c = 0; c < channels; ++c) {
      store_sample(reinterpret_cast<std::byte*>(tables[c].data()), SampleType::U8, byte,
                   values[point.results[c]]);
    }
  }
  return tables;
}

std::optional<Point> per_sample_form(const Point& point, const std::vector<int>& input_channels) {
  const int channels = static_cast<int>(point.results.size());
  if (std::count(input_channels.begin(), input_channels.end(), channels) !=
      std::ssize(input_channels)) {
    return std::nullopt;
  }
  // Number each result's own channel 0, and every other channel 1. The builder gives equal
  // formulas one number, so the results must all be equal, and must not read a channel 1. Nor
  // may they read the position, which is the pixel's and not the sample's.
  PointBuilder builder;
  std::optional<Value> common;
  for (int own = 0; own < channels; ++own) {
    std::vector<Pixel> inputs(input_channels.size());
    for (int input = 0; input < std::ssize(inputs); ++input) {
      for (int channel = 0; channel < channels; ++channel) {
        inputs[input].push_back(builder.sample(input, channel == own ? 0 : 1));
      }
    }
    const Value result = builder.call(point, inputs)[own];
    if (common && !common->same_as(result)) return std::nullopt;
    common = result;
  }
  Point form = builder.finish({*common});
  const auto reads_other = [](const Instruction& i) {
    return (i.op == Op::Sample && i.channel != 0) || reads_position(i.op);
  };
  if (std::any_of(form.code.begin(), form.code.end(), reads_other)) return std::nullopt;
  return form;
}

}  // namespace pixwind::plan
