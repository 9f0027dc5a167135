#pragma once

#include "codecs/common/bytes.h"

/// Well-known formats that pixwind does not have, so that it can refuse them by name. Ask the list
/// of formats first: one that is there wins over these.
namespace pixwind::codecs {

/// The name of the format of a file that starts with `head`, or nothing.
std::string_view detect_foreign_format(ByteSpan head);

/// Whether `word` is the prefix of such a format, in any letter case.
bool is_foreign_format(std::string_view word);

}  // namespace pixwind::codecs
