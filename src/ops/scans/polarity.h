#pragma once

#include "ops/scans/tones.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// Whether a held 8-bit gray page has light letters on a dark ground. A page may also be dark from
/// a shadow, a picture or the table that it lies on.
bool has_light_letters(const plan::NodePtr& gray, const Tones& tones, int dpi,
                       plan::Evaluator& evaluator);

/// Of a picture of one channel.
plan::NodePtr negative(const plan::NodePtr& gray);

}  // namespace pixwind::ops
