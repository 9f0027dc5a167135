#pragma once

#include <string>

#include "core/limits.h"

namespace pixwind::ops {

/// A text file in UTF-8, or in UTF-16 with its mark, as UTF-8 without one.
std::string read_unicode_file(const std::string& path, const Limits& limits);

/// The same, for an `@file` argument. `#` starts a comment. No-break spaces and minus signs become
/// their ASCII forms.
std::string read_text_file(const std::string& path, const Limits& limits);

}  // namespace pixwind::ops
