#pragma once

#include <memory>
#include "core/rows.h"

namespace pixwind::codecs {

/// The layout of the next level of a pyramid: half as wide and half as high, rounded down.
Layout half_of(const Layout& layout);

/// A sink that passes its 8-bit, 16-bit or float rows to `level`, and the means of their squares of
/// four to `smaller`. If `has_alpha`, colours count by their alpha.
std::unique_ptr<RowSink> with_smaller_level(const Layout& layout, bool has_alpha,
                                            std::unique_ptr<RowSink> level,
                                            std::unique_ptr<RowSink> smaller);

}  // namespace pixwind::codecs
