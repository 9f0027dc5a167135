#pragma once

#include <cmath>

#include "backends/reference/primitives.h"
#include "core/bits.h"
#include "plan/samples.h"

/// The reading, writing and adding of single samples, which all reference primitives share.
namespace pixwind::reference {

using plan::Axis;
using plan::edge_index;

inline float sample(const ImageView& view, int x, int y, int channel) {
  if (view.layout.type == SampleType::Bit) return is_white(view.row(y), x) ? plan::kWhite : 0;
  return plan::load_sample(view.row(y), view.layout.type, x * view.layout.channels + channel);
}

inline void store(const MutableImageView& view, int x, int y, int channel, float levels) {
  if (view.layout.type == SampleType::Bit) return set_pixel(view.row(y), x, levels != 0);
  plan::store_sample(view.row(y), view.layout.type, x * view.layout.channels + channel, levels);
}

template <class Action>
void for_each_pixel(const Layout& layout, Action action) {
  for (int y = 0; y < layout.height; ++y) {
    for (int x = 0; x < layout.width; ++x) action(x, y);
  }
}

template <class Formula>
void set_samples(const MutableImageView& out, Formula formula) {
  for_each_pixel(out.layout, [&](int x, int y) {
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, formula(x, y, c));
  });
}

/// Adds one product to a sum, in floats or by the rules of plan::FixedPoint.
inline float with_product(float sum, float weight, float value, bool in_fixed_point) {
  if (!in_fixed_point) return std::fma(weight, value, sum);
  constexpr double kOne = plan::FixedPoint::kLevelOne;
  return sum + static_cast<float>(std::round(kOne * weight * value) / kOne);
}

/// Computes a Filter in floats or, for a Smooth, in fixed point.
void apply_filter(const plan::Filter& filter, bool in_fixed_point, const ImageView& in,
                  const MutableImageView& out);

}  // namespace pixwind::reference
