#pragma once

#include <optional>

#include "ops/draw/tokens.h"

namespace pixwind::ops::draw {

/// If `keyword`, in lower case, is one of the shapes of `-draw`, takes its arguments and gives its
/// outline.
std::optional<Path> take_shape(std::string_view keyword, Tokens& tokens);

}  // namespace pixwind::ops::draw
