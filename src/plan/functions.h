#pragma once

#include <initializer_list>
#include <span>

#include "plan/formula.h"

/// Transcendental functions, made of a point program's exact operations, since no two devices'
/// own agree to the bit. Each is within a few parts in 10⁷.
namespace pixwind::plan {

/// The coefficient of the highest power comes first.
Value polynomial(std::span<const double> coefficients, Value x);

/// For x from 2⁻¹²⁶ to 2¹²⁶; anything else, NaN too, counts as the nearer of those.
Value log2(Value x);
Value log(Value x);

/// These saturate near 2⁻¹²⁶ and 2¹²⁷.
Value exp2(Value x);
Value exp(Value x);

/// For x > 0. Elsewhere it is 0 if the power is positive, and very large if it is negative.
Value pow(Value x, double power);

/// The angle is in whole turns, which makes reducing it exact.
Value sin_turns(Value turns);
Value cos_turns(Value turns);

Value atan(Value x);

/// The angle of the point (x, y), from −π to π; 0 at the origin.
Value atan2(Value y, Value x);

Value hypot(Value x, Value y);
Value tanh(Value x);

/// x is first clamped to −1..1.
Value asin(Value x);

/// Turns a result of random() into a normal number. Unlike the others, it is only within 0.15%.
Value normal_quantile(Value uniform);

}  // namespace pixwind::plan
