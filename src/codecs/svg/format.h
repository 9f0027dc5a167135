#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kSvgFormat;

/// A drawing's size in CSS pixels, of which an inch has 96. Nothing if its root element leaves the
/// size to what is drawn, or says it in a way that only a renderer understands.
std::optional<std::array<double, 2>> svg_size(ByteSpan document);

}  // namespace pixwind::codecs
