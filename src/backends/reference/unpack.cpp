#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Unpack& /*unpack*/, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int) { return sample(in[0], x, y, 0); });
}

}  // namespace pixwind::reference
