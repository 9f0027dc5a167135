#pragma once

#include "ops/draw/painter.h"
#include "ops/draw/tokens.h"

namespace pixwind::ops::draw {

using StyleChange = std::function<void(Style&)>;

/// If `keyword`, in lower case, is a command of `-draw` that changes the style or the transform,
/// takes its arguments and gives that change. Otherwise gives an empty function.
StyleChange take_style_change(std::string_view keyword, Tokens& tokens);

/// Six numbers: sx, rx, ry, sy, tx and ty.
Transform take_transform(Tokens& tokens);

}  // namespace pixwind::ops::draw
