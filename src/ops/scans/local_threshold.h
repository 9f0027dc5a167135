#pragma once

#include "plan/evaluator.h"

namespace pixwind::ops {

/// Packed bits of a held, slightly blurred gray page whose paper is white and whose usual ink has
/// the level Contrast::kLevelledInk. Each stroke is cut at a share of its own darkness, so
/// hairlines stay. A piece is kept only if it has a sharp edge somewhere, which stains and the
/// writing on the back of the sheet lack.
plan::NodePtr sharp_ink(const plan::NodePtr& levelled, int stroke_px, int text_height,
                        plan::Evaluator& evaluator);

}  // namespace pixwind::ops
