#pragma once

#include <string>

#include "core/limits.h"

namespace pixwind::ops {

/// The text of an `@file` argument, however an editor saved it: UTF-8 or UTF-16, with any line
/// ends. `#` starts a comment. No-break spaces and minus signs become their ASCII forms.
std::string read_text_file(const std::string& path, const Limits& limits);

}  // namespace pixwind::ops
