#include "backends/reference/samples.h"
#include "plan/random.h"

namespace pixwind::reference {

void compute(const plan::Point& point, Inputs in, const MutableImageView& out) {
  std::vector<float> values;
  for_each_pixel(out.layout, [&](int x, int y) {
    evaluate_all(point, values, [&](const plan::Instruction& given) {
      if (given.op == plan::Op::X) return static_cast<float>(x);
      if (given.op == plan::Op::Y) return static_cast<float>(y);
      return given.op == plan::Op::Sample ? sample(in[given.input], x, y, given.channel)
                                          : plan::random_unit(plan::RowKeys(given.key, y), x);
    });
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, values[point.results[c]]);
  });
}

}  // namespace pixwind::reference
