#include <algorithm>
#include <numeric>

#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Rank& rank, Inputs in, const MutableImageView& out) {
  const Layout& from = in[0].layout;
  std::vector<float> values;
  set_samples(out, [&](int x, int y, int c) {
    values.clear();
    for (const auto [dx, dy] : rank.taps) {
      const int column = edge_index(x + dx, from.width, plan::Edge::Clamp);
      const int row = edge_index(y + dy, from.height, plan::Edge::Clamp);
      const bool is_constant = from.type == SampleType::Bit && (column != x + dx || row != y + dy);
      values.push_back(is_constant ? (rank.white_outside ? plan::kWhite : 0)
                                   : sample(in[0], column, row, c));
    }
    if (!rank.takes_extreme()) {
      std::nth_element(values.begin(), values.begin() + rank.index, values.end());
      return values[rank.index];
    }
    return std::accumulate(values.begin() + 1, values.end(), values[0], [&](float a, float b) {
      return (rank.takes_least() ? a < b : a > b) ? a : b;
    });
  });
}

}  // namespace pixwind::reference
