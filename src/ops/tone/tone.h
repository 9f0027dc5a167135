#pragma once

#include <functional>

#include "ops/job/option.h"
#include "plan/functions.h"
#include "plan/samples.h"

/// What the tone operators share.
namespace pixwind::ops {

/// ImageMagick's plain numbers are out of this.
constexpr double kQuantumRange = 65535;

/// A function of one sample, from 0 for black to 1 for white, but not clipped to that.
using ToneCurve = std::function<plan::Value(plan::Value x)>;

/// The picture with `formula` applied to each selected channel, in levels.
plan::NodePtr map_selected(
    const Picture& picture,
    const std::function<plan::Value(plan::Value level, int channel)>& formula);

/// The picture with `formula` applied to its gray or its three colours, in levels. It may change
/// their number. Alpha is kept, and the mask plays no part.
plan::NodePtr map_colours(const plan::NodePtr& picture,
                          const std::function<plan::Pixel(const plan::Pixel&)>& formula);

/// Whether ImageMagick applies an operator to a palette, and so keeps the palette class.
enum class Palette { Kept, Lost };

/// The action of an operator that is one curve on the selected channels.
Action apply_curve(ToneCurve curve, Palette palette);

inline plan::Value to_unit(plan::Value level) {
  return level * (1.0 / plan::kWhite);
}

/// The key of a new layer of random numbers on the picture: from `-seed`, or else a fresh one.
std::uint32_t next_noise_layer(Picture& picture, const Settings& settings);

/// 1 / value, but at most 10¹² in size.
double safe_inverse(double value);

/// −|x| to the power for a negative x, unless the power is a whole, even number.
plan::Value signed_power(plan::Value x, double power);

/// Between sRGB and linear light, in levels.
plan::Value srgb_decoded(plan::Value level);
plan::Value srgb_encoded(plan::Value level);

}  // namespace pixwind::ops
