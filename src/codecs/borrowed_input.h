#pragma once

#include <span>

#include "codecs/stored.h"

namespace pixwind::codecs {

/// As open_memory_pictures(), for contents that stay where they are until the pictures have been
/// read.
std::vector<InputPicture> open_borrowed_pictures(std::span<const std::uint8_t> contents,
                                                 const std::string& name,
                                                 const FileSettings& settings);

}  // namespace pixwind::codecs
