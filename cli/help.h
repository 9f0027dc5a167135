#pragma once

#include <string>

namespace pixwind::cli {

/// The help for an option, named with or without its sign; for the whole tool if `topic` is empty.
/// The topics markdown, imagemagick, man, operations.h, bash, zsh and fish give the texts of
/// documents.h, operations_header.h and completion.h.
std::string help_text(const std::string& topic);

/// The answer to `-list NAME`.
std::string list_text(const std::string& name);

/// The answer to `-version`.
std::string magick_version_text();

}  // namespace pixwind::cli
