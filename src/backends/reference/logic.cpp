#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Logic& logic, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int) {
    const int bit =
        (is_white(in.front().row(y), x) ? 1 : 0) + (is_white(in.back().row(y), x) ? 2 : 0);
    return (logic.truth >> bit & 1) != 0 ? plan::kWhite : 0;
  });
}

}  // namespace pixwind::reference
