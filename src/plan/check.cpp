#include "plan/check.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "core/limits.h"

namespace pixwind::plan {
namespace {

using enum SampleType;

// Offsets up to this add up without overflowing an int.
constexpr std::int64_t kFarthestOffset = 2 * kLargestSide;

template <class Number>
bool is_within(Number value, std::type_identity_t<Number> least,
               std::type_identity_t<Number> most) {
  return value >= least && value <= most;
}

bool is_offset(std::int64_t offset) {
  return std::abs(offset) <= kFarthestOffset;
}

bool is_edge(Edge edge) {
  return is_within(edge, Edge::Clamp, Edge::Reflect);
}

template <class Taps>
bool are_taps(const Taps& taps) {
  return !taps.empty() && std::ranges::all_of(taps, [](const auto& tap) {
    return is_offset(tap.dx) && is_offset(tap.dy);
  });
}

bool is_filter(const Filter& filter) {
  return is_within(filter.axis, Axis::X, Axis::Y) && !filter.weights.empty() &&
         filter.dilation >= 1 && is_offset(filter.offset) &&
         is_offset(std::ssize(filter.weights) * filter.dilation) && is_edge(filter.edge);
}

int operand_count(Op op) {
  switch (op) {
    case Op::Sample:
    case Op::Constant:
    case Op::Random:
    case Op::X:
    case Op::Y: return 0;
    case Op::Abs:
    case Op::Floor:
    case Op::Sqrt:
    case Op::Exponent:
    case Op::Power2:
    case Op::Lookup: return 1;
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Min:
    case Op::Max: return 2;
    case Op::Fma: return 3;
    case Op::IfLess: return 4;
  }
  return -1;
}

/// Whether a primitive suits the layouts of its step, which has an input at least unless it is an
/// Input.
struct Rules {
  const Layout& out;
  std::vector<Layout> in;

  bool has_size_of_result(const Layout& layout) const {
    return layout.width == out.width && layout.height == out.height;
  }

  /// For those that compute each channel from the same channel of one picture.
  bool is_arithmetic() const {
    return in.size() == 1 && in[0].channels == out.channels && in[0].type != Bit && out.type != Bit;
  }

  bool keeps_other_axis(Axis axis) const {
    return axis == Axis::X ? in[0].height == out.height : in[0].width == out.width;
  }

  bool converts(SampleType from, SampleType to) const {
    return in.size() == 1 && has_size_of_result(in[0]) && in[0].type == from && out.type == to;
  }

  bool is_instruction(const Instruction& instruction, int number) const {
    const int count = operand_count(instruction.op);
    for (int k = 0; k < std::ssize(instruction.operands); ++k) {
      const int operand = instruction.operands[k];
      if (k < count ? !is_within(operand, 0, number - 1) : operand != kNoOperand) return false;
    }
    if (instruction.op == Op::Lookup)
      return instruction.table && is_within(std::ssize(*instruction.table), 1, kLargestSide);
    if (instruction.op != Op::Sample) return count >= 0;
    return is_within<std::int64_t>(instruction.input, 0, std::ssize(in) - 1) &&
           is_within(instruction.channel, 0, in[instruction.input].channels - 1);
  }

  bool operator()(const Input& /*input*/) const { return in.empty(); }

  bool operator()(const Point& point) const {
    const int length = static_cast<int>(point.code.size());
    for (int i = 0; i < length; ++i) {
      if (!is_instruction(point.code[i], i)) return false;
    }
    return in.size() <= Point::kMostInputs && out.type != Bit &&
           std::ssize(point.results) == out.channels &&
           std::ranges::all_of(point.results,
                               [&](int result) { return is_within(result, 0, length - 1); }) &&
           std::ranges::all_of(
               in, [&](const Layout& one) { return has_size_of_result(one) && one.type != Bit; });
  }

  bool operator()(const Filter& filter) const {
    return is_arithmetic() && is_filter(filter) && keeps_other_axis(filter.axis);
  }

  bool operator()(const Smooth& smooth) const {
    const auto is_short = [](const Filter& filter, Axis axis) {
      return is_filter(filter) && filter.axis == axis && filter.dilation == 1 &&
             filter.weights.size() <= Smooth::kMostTaps;
    };
    return is_arithmetic() && in[0].type == U8 && is_short(smooth.down, Axis::Y) &&
           is_short(smooth.across, Axis::X);
  }

  bool operator()(const Resample& resample) const {
    const bool is_across = resample.axis == Axis::X;
    const int outputs = is_across ? out.width : out.height;
    if (!is_arithmetic() || !is_within(resample.axis, Axis::X, Axis::Y) ||
        !keeps_other_axis(resample.axis) || std::ssize(resample.first) != outputs ||
        std::ssize(resample.starts) != outputs + 1 || resample.starts.front() != 0 ||
        resample.starts.back() != std::ssize(resample.weights) ||
        std::ranges::adjacent_find(resample.starts, std::greater_equal()) !=
            resample.starts.end()) {
      return false;
    }
    const int length = is_across ? in[0].width : in[0].height;
    for (int p = 0; p < outputs; ++p) {
      if (!is_within(resample.first[p], 0, length - resample.taps(p))) return false;
    }
    return !resample.in_fixed_point || (!is_across && in[0].type == U8);
  }

  bool operator()(const Convolve& convolve) const {
    return is_arithmetic() && are_taps(convolve.taps) && is_edge(convolve.edge);
  }

  bool operator()(const Remap& remap) const {
    const auto are_indices = [](const std::vector<int>& indices, int count, int size) {
      return std::ssize(indices) == count && std::ranges::all_of(indices, [&](int index) {
               return is_within(index, Remap::kOutside, size - 1);
             });
    };
    return is_arithmetic() && in[0].type == out.type &&
           are_indices(remap.columns, out.width, remap.transposed ? in[0].height : in[0].width) &&
           are_indices(remap.rows, out.height, remap.transposed ? in[0].width : in[0].height);
  }

  bool operator()(const Despeckle& despeckle) const {
    return is_arithmetic() && has_size_of_result(in[0]) && is_within(despeckle.dx, -1, 1) &&
           is_within(despeckle.dy, -1, 1) && (despeckle.dx != 0 || despeckle.dy != 0);
  }

  bool operator()(const RotationalBlur& blur) const {
    const auto is_turn = [](const RotationalBlur::Turn& turn) {
      return is_within(turn.cos_less_1, -2, 0) && is_within(turn.sin, -1, 1);
    };
    return in.size() == 1 && (in[0].type == F32 || (in[0].type == U8 && in[0].channels == 4)) &&
           out.type != Bit && out.channels <= in[0].channels &&
           is_within(std::ssize(blur.turns), 2, 65536) &&
           std::ranges::all_of(blur.turns, is_turn) && is_within(blur.radius, 0, kFarthestOffset) &&
           is_offset(blur.left) && is_offset(blur.top);
  }

  bool operator()(const Warp& warp) const {
    return is_arithmetic() && in[0].type != U16 &&
           std::min(in[0].width, in[0].height) > 2 * Warp::kMargin &&
           (warp.falloff.empty() || warp.falloff.size() == Warp::kFalloffSize) &&
           std::ranges::all_of(warp.map, [](float factor) { return std::fabs(factor) < 1e9F; });
  }

  bool operator()(const Gather& gather) const {
    const bool is_elliptical = gather.kernel == Gather::Kernel::Elliptical;
    const std::size_t weights = is_elliptical                            ? Gather::kFalloffSize
                                : gather.kernel == Gather::Kernel::Cubic ? 16
                                                                         : 0;
    const auto has_numbers = [&](const Layout& layout, int count) {
      return layout == Layout{out.width, out.height, count, F32};
    };
    return is_within(gather.kernel, Gather::Kernel::Bilinear, Gather::Kernel::Elliptical) &&
           gather.weights.size() >= weights && in.size() == (is_elliptical ? 3 : 2) &&
           (in[0].type == U8 || in[0].type == F32) && in[0].row_bytes() >= 4 &&
           in[0].channels == out.channels && out.type != Bit && has_numbers(in[1], 2) &&
           (!is_elliptical || has_numbers(in[2], 3));
  }

  bool operator()(const Rank& rank) const {
    const std::int64_t most_counted = out.type == U8 ? 255 : out.type == U16 ? 65535 : 0;
    return in.size() == 1 && in[0].channels == out.channels && in[0].type == out.type &&
           are_taps(rank.taps) && std::ranges::is_sorted(rank.taps, {}, &Rank::Tap::dy) &&
           is_within<std::int64_t>(rank.index, 0, std::ssize(rank.taps) - 1) &&
           (rank.takes_extreme() || std::ssize(rank.taps) <= most_counted);
  }

  bool operator()(const Threshold& /*threshold*/) const { return converts(U8, Bit); }

  bool operator()(const Sauvola& sauvola) const {
    return converts(U8, Bit) && in[0].channels == 1 &&
           is_within(sauvola.radius, 1, Sauvola::kLargestRadius) && sauvola.limits &&
           sauvola.limits->size() == 1 << 16;
  }

  bool operator()(const Unpack& /*unpack*/) const { return converts(Bit, U8) && out.channels == 1; }

  bool operator()(const Logic& /*logic*/) const {
    return out.type == Bit && in.size() <= 2 && in.front() == out && in.back() == out;
  }
};

}  // namespace

void check_segment(const Segment& segment) {
  const int inputs = segment.input_count();
  if (inputs == 0 || inputs == segment.size())
    fail_usage("the plan has no input, or nothing to compute");
  for (int i = 0; i < segment.size(); ++i) {
    const Step& step = segment.steps[i];
    if (!is_within(step.layout.type, U8, Bit)) fail_usage("step {} has no such sample type", i);
    check_layout(step.layout);
    Rules rules{step.layout};
    for (const int input : step.inputs) {
      if (!is_within(input, 0, i - 1)) fail_usage("step {} reads a step that is not before it", i);
      rules.in.push_back(segment.steps[input].layout);
    }
    const bool is_input = std::holds_alternative<Input>(step.primitive);
    if (is_input != (i < inputs) || is_input != rules.in.empty() ||
        !std::visit(rules, step.primitive) ||
        (gathers(step.primitive) && step.inputs[0] >= inputs)) {
      fail_usage("step {} breaks the rules of its primitive", i);
    }
  }
  if (std::ranges::count(segment.use_counts(), 0) != 1)
    fail_usage("a step does not lead to the result");
}

}  // namespace pixwind::plan
