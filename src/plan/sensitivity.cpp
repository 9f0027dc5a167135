#include "plan/sensitivity.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/overloaded.h"
#include "plan/samples.h"

namespace pixwind::plan {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The interval that a value lies in, and how far it may be off.
struct Bounds {
  double least = -kUnbounded;
  double most = kUnbounded;
  double error = 0;

  double magnitude() const { return std::max(std::fabs(least), std::fabs(most)); }
  double span() const { return std::max(most, 0.0) - std::min(least, 0.0); }
};

struct PictureBounds {
  std::array<Bounds, 4> channels;

  /// Its errors hold only for showing it as it is: copies may follow, but no arithmetic.
  bool is_finished = false;

  double error() const { return std::ranges::max(channels, {}, &Bounds::error).error; }
};

// Here, nothing times an infinity is nothing.
double times(double a, double b) {
  return a == 0 || b == 0 ? 0 : a * b;
}

Bounds sum(const Bounds& a, const Bounds& b) {
  return {a.least + b.least, a.most + b.most, a.error + b.error};
}

Bounds product(const Bounds& a, const Bounds& b) {
  const auto [least, most] = std::minmax({times(a.least, b.least), times(a.least, b.most),
                                          times(a.most, b.least), times(a.most, b.most)});
  return {least, most, times(a.magnitude(), b.error) + times(b.magnitude(), a.error)};
}

Bounds either(const Bounds& a, const Bounds& b) {
  return {std::min(a.least, b.least), std::max(a.most, b.most), std::max(a.error, b.error)};
}

// The error after an operation that may jump.
double jump(double error) {
  return error > 0 ? kUnbounded : 0;
}

Bounds reciprocal(const Bounds& a) {
  if (a.least <= 0 && a.most >= 0) return {.error = jump(a.error)};
  const double steepest = 1 / std::min(a.least * a.least, a.most * a.most);
  return {1 / a.most, 1 / a.least, times(a.error, steepest)};
}

Bounds bounds_of(const Instruction& instruction, const std::array<Bounds, 4>& operands) {
  const auto& [a, b, c, d] = operands;
  const double larger_error = std::max(a.error, b.error);
  switch (instruction.op) {
    case Op::Constant: return {instruction.constant, instruction.constant};
    case Op::Add: return sum(a, b);
    case Op::Subtract: return sum(a, {-b.most, -b.least, b.error});
    case Op::Multiply: return product(a, b);
    case Op::Divide: return product(a, reciprocal(b));
    case Op::Fma: return sum(product(a, b), c);
    case Op::Min: return {std::min(a.least, b.least), std::min(a.most, b.most), larger_error};
    case Op::Max: return {std::max(a.least, b.least), std::max(a.most, b.most), larger_error};
    case Op::Abs: return {0, a.magnitude(), a.error};
    case Op::Floor: return {a.least - 1, a.most, jump(a.error)};
    case Op::IfLess: return sum(either(c, d), {0, 0, jump(larger_error)});
    case Op::Lookup: {
      const auto [least, most] = std::ranges::minmax(*instruction.table);
      return {least, most, jump(a.error)};
    }
    case Op::Random: return {0, 1};
    default: return {.error = jump(a.error)};
  }
}

PictureBounds after_point(const Point& point, std::span<const PictureBounds> in) {
  std::vector<Bounds> values;
  for (const Instruction& instruction : point.code) {
    std::array<Bounds, 4> operands;
    for (int k = 0; k < 4 && instruction.operands[k] != kNoOperand; ++k) {
      operands[k] = values[instruction.operands[k]];
    }
    Bounds value = instruction.op == Op::Sample
                       ? in[instruction.input].channels[instruction.channel]
                       : bounds_of(instruction, operands);
    if (!(value.least <= value.most)) value = {.error = value.error};  // NaN
    values.push_back(value);
  }
  PictureBounds out{.is_finished = point.undoes_alpha_weights};
  for (std::size_t c = 0; c < point.results.size(); ++c) {
    out.channels[c] = values[point.results[c]];
    if (point.undoes_alpha_weights && c + 1 < point.results.size()) {
      out.channels[c].error = in[0].channels[c].error / kWhite;
    }
  }
  return out;
}

/// The most that the positive weights of a sum add up to, and the least that the negative do.
struct Gains {
  double positive = 0;
  double negative = 0;

  void include(std::span<const float> weights) {
    Gains own;
    for (const float weight : weights) (weight > 0 ? own.positive : own.negative) += weight;
    *this = {std::max(positive, own.positive), std::min(negative, own.negative)};
  }

  PictureBounds applied_to(const PictureBounds& input) const {
    PictureBounds picture{input.channels};
    for (Bounds& channel : picture.channels) {
      channel = sum(product(channel, {0, positive}), product(channel, {negative, 0}));
    }
    return picture;
  }
};

PictureBounds bounds_after(const Step& step, std::span<const PictureBounds> in) {
  Gains gains;
  return std::visit(
      Overloaded{
          [&](const Point& point) { return after_point(point, in); },
          [&](const Filter& filter) {
            gains.include(filter.weights);
            return gains.applied_to(in[0]);
          },
          [&](const Resample& resample) {
            for (int p = 0; p < std::ssize(resample.first); ++p) {
              gains.include(resample.weights_of(p));
            }
            return gains.applied_to(in[0]);
          },
          [&](const Convolve& convolve) {
            std::vector<float> weights(convolve.taps.size());
            std::ranges::transform(convolve.taps, weights.begin(), &Convolve::Tap::weight);
            gains.include(weights);
            return gains.applied_to(in[0]);
          },
          [&](const Remap& remap) {
            PictureBounds out = in[0];
            for (int c = 0; c < 4; ++c) {
              out.channels[c] = either(out.channels[c], {remap.fill[c], remap.fill[c]});
            }
            return out;
          },
          [&](const Rank&) { return in[0]; },
          [&](const auto&) {
            PictureBounds out;
            for (const PictureBounds& input : in) {
              for (Bounds& channel : out.channels) channel.error += jump(input.error());
            }
            return out;
          },
      },
      step.primitive);
}

}  // namespace

double sensitivity(const Segment& segment, int source, int changed) {
  std::vector<PictureBounds> all;
  std::vector<PictureBounds> in;
  for (const Step& step : segment.steps) {
    in.clear();
    for (const int input : step.inputs) in.push_back(all[input]);
    const bool copies = std::holds_alternative<Remap>(step.primitive) ||
                        (segment.only_converts(step) &&
                         segment.steps[step.inputs[0]].layout.type == SampleType::F32);
    const bool follows_finished = std::ranges::any_of(
        in, [](const PictureBounds& input) { return input.is_finished && input.error() > 0; });
    if (follows_finished && !copies) return kUnbounded;

    PictureBounds own = bounds_after(step, in);
    const bool rounds = step.layout.type != SampleType::F32;
    own.is_finished = own.is_finished || follows_finished || rounds;
    for (int c = 0; c < step.layout.channels; ++c) {
      Bounds& channel = own.channels[c];
      if (rounds) channel = {0, kWhite, channel.error};
      if (std::ssize(all) == changed) channel.error = all[source].channels[c].span();
    }
    all.push_back(own);
  }
  return all.back().error();
}

}  // namespace pixwind::plan
