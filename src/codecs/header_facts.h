#pragma once

#include "codecs/stored.h"
#include "io/input_file.h"

namespace pixwind::codecs {

/// The facts of each page of a file that has been opened as `format`. The list may end early, but
/// is never empty. Damage is for the decoder to judge: here it only leaves facts unknown.
std::vector<HeaderFacts> read_header_facts(const io::InputFile& file, FileFormat format);

}  // namespace pixwind::codecs
