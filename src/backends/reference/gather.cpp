#include <algorithm>

#include "backends/reference/samples.h"

namespace pixwind::reference {
namespace {

using plan::Gather;

float bounded(float value, float least, float most) {
  return value > least ? std::min(value, most) : least;
}

/// One channel of a picture, at whole positions that may lie outside it.
struct Plane {
  float operator()(float x, float y) const {
    const auto index = [](float position, int size) {
      return std::clamp(static_cast<int>(position), 0, size - 1);
    };
    return sample(view, index(x, view.layout.width), index(y, view.layout.height), channel);
  }

  const ImageView& view;
  int channel;
};

float bilinear(const Plane& in, float u, float v) {
  const auto mix = [](float a, float b, float t) { return std::fma(t, b - a, a); };
  const float i = std::floor(u);
  const float j = std::floor(v);
  return mix(mix(in(i, j), in(i + 1, j), u - i), mix(in(i, j + 1), in(i + 1, j + 1), u - i), v - j);
}

float cubic(const Gather& gather, const Plane& in, float u, float v) {
  const auto weight = [&](std::size_t k, float t) {
    const float* w = &gather.weights[4 * k];
    return std::fma(std::fma(std::fma(w[0], t, w[1]), t, w[2]), t, w[3]);
  };
  const float i = std::floor(u);
  const float j = std::floor(v);
  float sum = 0;
  for (int n = 0; n < 4; ++n) {
    float row = 0;
    for (int m = 0; m < 4; ++m) {
      const float value = in(i + static_cast<float>(m - 1), j + static_cast<float>(n - 1));
      row = std::fma(weight(m, u - i), value, row);
    }
    sum = std::fma(weight(n, v - j), row, sum);
  }
  return sum;
}

float elliptical(const Gather& gather, const Plane& in, float u, float v,
                 const std::array<float, 3>& ellipse) {
  const float width = bounded(ellipse[0], Gather::kLeastRadius, Gather::kLargestRadius);
  const float height = bounded(ellipse[1], Gather::kLeastRadius, Gather::kLargestRadius);
  const float shift = bounded(ellipse[2], -Gather::kLargestRadius, Gather::kLargestRadius);
  float sum = 0;
  float total = 0;
  for (int n = 0; static_cast<float>(n) < 2 * height; ++n) {
    const float y = std::floor(v - height) + 1 + static_cast<float>(n);
    const float centre = std::fma(y - v, shift, u);
    const float t = (y - v) * (1 / height);
    for (int m = 0; static_cast<float>(m) < 2 * width; ++m) {
      const float x = std::floor(centre - width) + 1 + static_cast<float>(m);
      const float s = (x - centre) * (1 / width);
      const float q = std::fma(s, s, t * t);
      if (q >= 1) continue;
      const float weight = gather.weights[static_cast<int>(q * Gather::kFalloffSize)];
      sum = std::fma(weight, in(x, y), sum);
      total += weight;
    }
  }
  return total > 0 ? sum / total : 0;
}

}  // namespace

void compute(const Gather& gather, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int c) {
    const float u = bounded(sample(in[1], x, y, 0), -Gather::kFarthest, Gather::kFarthest);
    const float v = bounded(sample(in[1], x, y, 1), -Gather::kFarthest, Gather::kFarthest);
    const Plane plane{in[0], c};
    if (gather.kernel == Gather::Kernel::Bilinear) return bilinear(plane, u, v);
    if (gather.kernel == Gather::Kernel::Cubic) return cubic(gather, plane, u, v);
    return elliptical(gather, plane, u, v,
                      {sample(in[2], x, y, 0), sample(in[2], x, y, 1), sample(in[2], x, y, 2)});
  });
}

}  // namespace pixwind::reference
