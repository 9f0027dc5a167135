#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Sauvola& sauvola, Inputs in, const MutableImageView& out) {
  // Each entry holds the sums of the mirrored picture above and to the left of its corner.
  struct Sums {
    std::uint64_t values = 0;
    std::uint64_t squares = 0;
  };
  const Layout& from = in[0].layout;
  const int side = sauvola.side();
  std::vector<std::vector<Sums>> corners(from.height + side, std::vector<Sums>(from.width + side));
  for (int y = 1; y < from.height + side; ++y) {
    Sums row;
    for (int x = 1; x < from.width + side; ++x) {
      const auto value = static_cast<std::uint64_t>(
          sample(in[0], edge_index(x - 1 - sauvola.radius, from.width, plan::Edge::Mirror),
                 edge_index(y - 1 - sauvola.radius, from.height, plan::Edge::Mirror), 0));
      row = {row.values + value, row.squares + value * value};
      corners[y][x] = {corners[y - 1][x].values + row.values,
                       corners[y - 1][x].squares + row.squares};
    }
  }
  set_samples(out, [&](int x, int y, int) {
    const auto window = [&](std::uint64_t Sums::*sum) {
      return corners[y + side][x + side].*sum - corners[y + side][x].*sum -
             corners[y][x + side].*sum + corners[y][x].*sum;
    };
    const auto mean =
        static_cast<int>(static_cast<float>(window(&Sums::values)) * sauvola.inverse_area());
    const auto value = static_cast<int>(sample(in[0], x, y, 0));
    return window(&Sums::squares) < (*sauvola.limits)[256 * mean + value] ? plan::kWhite : 0;
  });
}

}  // namespace pixwind::reference
