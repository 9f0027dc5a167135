#include "backends/reference/samples.h"

namespace pixwind::reference {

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

}  // namespace pixwind::reference
