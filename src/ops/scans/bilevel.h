#pragma once

#include "ops/job/picture.h"
#include "plan/evaluator.h"

/// Getting pages into and out of the forms that the page operators work on.
namespace pixwind::ops {

/// Takes a new result of one channel, and drops what fitted only the old pixels.
void set_gray(Picture& picture, plan::NodePtr result, int depth);

/// The same, for one that is, or is to be rounded to, black and white.
void set_bilevel(Picture& picture, const plan::NodePtr& result);

/// The picture as packed bits. Throws ErrorCode::Usage, with advice, unless it holds only opaque
/// black and white.
plan::NodePtr bits_of(const Picture& picture, plan::Evaluator& evaluator);

/// Of the 256 counts of an 8-bit gray picture.
bool is_black_and_white(std::span<const std::uint32_t> counts);

/// White where an 8-bit gray picture is above `level`, from −1 to 255.
plan::NodePtr white_above(const plan::NodePtr& gray, int level);

/// Of an opaque picture, and in its type.
plan::NodePtr negative(const plan::NodePtr& picture);

/// 8 bits a sample as Leptonica takes them: of 16 bits the high byte.
plan::NodePtr leptonica_bytes(const plan::NodePtr& picture);

using GrayWeights = std::array<float, 3>;

constexpr GrayWeights kLeptonicaWeights{0.3F, 0.5F, 0.2F};

/// Leptonica's 8-bit gray. Alpha plays no part. The weights sum to 1.
plan::NodePtr leptonica_gray(const plan::NodePtr& picture,
                             const GrayWeights& weights = kLeptonicaWeights);

}  // namespace pixwind::ops
