#include "backends/reference/primitives.h"

#include <cmath>
#include <cstring>

#include "plan/samples.h"

namespace pixwind::reference {
namespace {

using plan::Axis;
using plan::edge_index;

float sample(const ImageView& view, int x, int y, int channel) {
  return plan::load_sample(view.row(y), view.layout.type, x * view.layout.channels + channel);
}

void store(const MutableImageView& view, int x, int y, int channel, float levels) {
  plan::store_sample(view.row(y), view.layout.type, x * view.layout.channels + channel, levels);
}

template <class Action>
void for_each_pixel(const Layout& layout, Action action) {
  for (int y = 0; y < layout.height; ++y) {
    for (int x = 0; x < layout.width; ++x) action(x, y);
  }
}

template <class Formula>
void set_samples(const MutableImageView& out, Formula formula) {
  for_each_pixel(out.layout, [&](int x, int y) {
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, formula(x, y, c));
  });
}

}  // namespace

void compute(const plan::Point& point, Inputs in, const MutableImageView& out) {
  std::vector<float> values(point.code.size());
  for_each_pixel(out.layout, [&](int x, int y) {
    for (std::size_t i = 0; i < point.code.size(); ++i) {
      const plan::Instruction& instruction = point.code[i];
      std::array<float, 4> operands{};
      for (int k = 0; k < 4 && instruction.operands[k] != plan::kNoOperand; ++k) {
        operands[k] = values[instruction.operands[k]];
      }
      values[i] = instruction.op == plan::Op::Sample
                      ? sample(in[instruction.input], x, y, instruction.channel)
                      : plan::evaluate(instruction, operands);
    }
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, values[point.results[c]]);
  });
}

void compute(const plan::Filter& filter, Inputs in, const MutableImageView& out) {
  const Layout& from = in[0].layout;
  set_samples(out, [&](int x, int y, int c) {
    float sum = 0;
    int shift = filter.offset;
    for (const float weight : filter.weights) {
      const float value =
          filter.axis == Axis::X
              ? sample(in[0], edge_index(x + shift, from.width, filter.edge), y, c)
              : sample(in[0], x, edge_index(y + shift, from.height, filter.edge), c);
      sum = std::fma(weight, value, sum);
      shift += filter.dilation;
    }
    return sum;
  });
}

void compute(const plan::Resample& resample, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int c) {
    const int p = resample.axis == Axis::X ? x : y;
    float sum = 0;
    int i = resample.first[p];
    for (const float weight : resample.weights_of(p)) {
      const float value =
          resample.axis == Axis::X ? sample(in[0], i, y, c) : sample(in[0], x, i, c);
      sum = std::fma(weight, value, sum);
      ++i;
    }
    return sum;
  });
}

void compute(const plan::Convolve& convolve, Inputs in, const MutableImageView& out) {
  const Layout& from = in[0].layout;
  set_samples(out, [&](int x, int y, int c) {
    float sum = 0;
    for (const plan::Convolve::Tap& tap : convolve.taps) {
      const float value = sample(in[0], edge_index(x + tap.dx, from.width, convolve.edge),
                                 edge_index(y + tap.dy, from.height, convolve.edge), c);
      sum = std::fma(tap.weight, value, sum);
    }
    return sum;
  });
}

void compute(const plan::Remap& remap, Inputs in, const MutableImageView& out) {
  const int bytes = out.layout.pixel_bytes();
  const auto fill = remap.fill_bytes(out.layout);
  for_each_pixel(out.layout, [&](int x, int y) {
    int column = remap.columns[x];
    int row = remap.rows[y];
    if (remap.transposed) std::swap(column, row);
    const bool outside = column == plan::Remap::kOutside || row == plan::Remap::kOutside;
    std::memcpy(out.row(y) + x * bytes, outside ? fill.data() : in[0].row(row) + column * bytes,
                bytes);
  });
}

}  // namespace pixwind::reference
