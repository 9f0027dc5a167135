#include <algorithm>

#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Warp& warp, Inputs in, const MutableImageView& out) {
  using plan::Warp;
  const auto mix = [](float a, float b, float t) { return std::fma(t, b - a, a); };
  set_samples(out, [&](int x, int y, int c) {
    const auto position = [&](const float* map, int side) {
      const float exact =
          std::fma(map[0], static_cast<float>(x), std::fma(map[1], static_cast<float>(y), map[2]));
      return std::clamp(exact, Warp::kLeast, Warp::most(side));
    };
    const float u = position(&warp.map[0], in[0].layout.width);
    const float v = position(&warp.map[3], in[0].layout.height);
    const float f = u - std::floor(u);
    const float g = v - std::floor(v);
    const auto at = [&](int m, int n) {
      return sample(in[0], static_cast<int>(u) + m, static_cast<int>(v) + n, c);
    };
    if (warp.falloff.empty()) return mix(mix(at(0, 0), at(1, 0), f), mix(at(0, 1), at(1, 1), f), g);
    float sum = 0;
    float total = 0;
    for (int n = -1; n <= 2; ++n) {
      for (int m = -1; m <= 2; ++m) {
        const float across = static_cast<float>(m) - f;
        const float down = static_cast<float>(n) - g;
        const float square = std::fma(across, across, down * down);
        const float weight = warp.falloff[static_cast<int>(square * Warp::kFalloffSteps)];
        sum = std::fma(weight, at(m, n), sum);
        total += weight;
      }
    }
    return sum / total;
  });
}

}  // namespace pixwind::reference
