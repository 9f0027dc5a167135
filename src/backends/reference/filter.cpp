#include "backends/reference/samples.h"

namespace pixwind::reference {

void apply_filter(const plan::Filter& filter, bool in_fixed_point, const ImageView& in,
                  const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int c) {
    float sum = 0;
    int shift = filter.offset;
    for (const float weight : filter.weights) {
      const float value =
          filter.axis == Axis::X
              ? sample(in, edge_index(x + shift, in.layout.width, filter.edge), y, c)
              : sample(in, x, edge_index(y + shift, in.layout.height, filter.edge), c);
      sum = with_product(sum, weight, value, in_fixed_point);
      shift += filter.dilation;
    }
    return sum;
  });
}

void compute(const plan::Filter& filter, Inputs in, const MutableImageView& out) {
  apply_filter(filter, false, in[0], out);
}

}  // namespace pixwind::reference
