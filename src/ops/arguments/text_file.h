#pragma once

#include <string>

#include "core/limits.h"

namespace pixwind::ops {

/// A text file in UTF-8, or in UTF-16 with its mark, as UTF-8 without one.
std::string read_unicode_file(const std::string& path, const Limits& limits);

/// The same, for the file of an `@file` argument, unless the site's policy forbids those.
std::string read_at_file(const std::string& path, const Limits& limits);

/// The text with U+FFFD for each byte that is no part of a character in UTF-8.
std::string as_valid_utf8(std::string_view text);

/// As read_at_file(), for a file of numbers. `#` starts a comment. No-break spaces and minus signs
/// become their ASCII forms.
std::string read_text_file(const std::string& path, const Limits& limits);

}  // namespace pixwind::ops
