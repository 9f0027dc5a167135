#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Resample& resample, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int c) {
    const int p = resample.axis == Axis::X ? x : y;
    float sum = 0;
    int i = resample.first[p];
    for (const float weight : resample.weights_of(p)) {
      const float value =
          resample.axis == Axis::X ? sample(in[0], i, y, c) : sample(in[0], x, i, c);
      sum = with_product(sum, weight, value, resample.in_fixed_point);
      ++i;
    }
    return sum;
  });
}

}  // namespace pixwind::reference
