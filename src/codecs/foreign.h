#pragma once

#include "codecs/common/bytes.h"

/// Well-known formats that pixwind does not have, so that it can refuse them by name. Ask the list
/// of formats first: one that is there wins over these.
namespace pixwind::codecs {

/// The name of the format of a file that starts with `head`, or nothing.
std::string_view detect_foreign_format(ByteSpan head);

/// Whether `word` is the prefix of such a format, in any letter case.
bool is_foreign_format(std::string_view word);

/// Whether ImageMagick takes `word`, in lower case, as the prefix of an output. A name that starts
/// with one asks for that format, and is not that of a file with a colon in it.
bool is_magick_format(std::string_view word);

}  // namespace pixwind::codecs
