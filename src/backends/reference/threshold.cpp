#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Threshold& threshold, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int) {
    for (int c = 0; c < in[0].layout.channels; ++c) {
      const float value = sample(in[0], x, y, c);
      if (value < threshold.least[c] || value > threshold.most[c]) return 0.0F;
    }
    return plan::kWhite;
  });
}

}  // namespace pixwind::reference
