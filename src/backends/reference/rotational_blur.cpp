#include <algorithm>

#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::RotationalBlur& blur, Inputs in, const MutableImageView& out) {
  const int n = static_cast<int>(blur.turns.size());
  const auto position = [](int own, float displacement, int shift, int size) {
    const int moved = own + static_cast<int>(std::floor(displacement));
    return std::clamp(moved + (moved < 0 ? 1 : 0) + shift, 0, size - 1);
  };
  for_each_pixel(out.layout, [&](int x, int y) {
    const float u = static_cast<float>(x) - 0.5F * static_cast<float>(out.layout.width - 1);
    const float v = static_cast<float>(y) - 0.5F * static_cast<float>(out.layout.height - 1);
    const float r = std::sqrt(std::fma(u, u, v * v));
    const int k = r == 0 ? 1 : std::clamp(static_cast<int>(blur.radius / r), 1, n - 1);
    std::array<float, 4> sums{};
    float taps = 0;
    for (int t = 0; t < n; t += k, ++taps) {
      const auto [cos_less_1, sin] = blur.turns[t];
      const int column = position(x, std::fma(u, cos_less_1, std::fma(-v, sin, 0.5F)), blur.left,
                                  in[0].layout.width);
      const int row = position(y, std::fma(v, cos_less_1, std::fma(u, sin, 0.5F)), blur.top,
                               in[0].layout.height);
      for (int c = 0; c < out.layout.channels; ++c) sums[c] += sample(in[0], column, row, c);
    }
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, sums[c] / taps);
  });
}

}  // namespace pixwind::reference
