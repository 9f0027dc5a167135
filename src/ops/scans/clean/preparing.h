#pragma once

#include "ops/job/picture.h"
#include "plan/evaluator.h"

/// What `-clean-page` does to a page before it looks for faults.
namespace pixwind::ops {

/// Repeats rows or columns, which keeps a fax bilevel, if the two resolutions differ much. It then
/// says what it did.
std::optional<std::string> square_pixels(Picture& picture, const Limits& limits);

/// Whether a held RGB page has any colour to speak of, be it only its paper's tint.
bool has_colour(const plan::NodePtr& colours, int dpi, plan::Evaluator& evaluator);

/// Whether it has colour beyond that tint: coloured ink, a stamp, a highlight or a picture.
bool has_coloured_marks(const plan::NodePtr& colours, const Colour& paper, int dpi,
                        plan::Evaluator& evaluator);

/// A cleaned gray page with the hues of its original, but without the paper's tint.
plan::NodePtr coloured_like(const plan::NodePtr& gray, const plan::NodePtr& colours,
                            const Colour& paper);

/// Orange, green or light blue letters are too pale in gray, so they count by their darkest
/// channel. That is measured against the paper around them, which may be tinted or highlighted.
/// Takes a held page and its 8-bit gray, and gives a better gray, or null if it has no such ink.
plan::NodePtr with_dark_ink(const plan::NodePtr& colours, const plan::NodePtr& gray, int dpi,
                            plan::Evaluator& evaluator);

}  // namespace pixwind::ops
