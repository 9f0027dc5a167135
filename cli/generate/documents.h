#pragma once

#include <string>

/// The documents that are written from the options' declarations.
namespace pixwind::cli {

/// docs/options.md
std::string options_page();

/// docs/imagemagick.md
std::string imagemagick_page();

/// pixwind.1
std::string manual_page();

}  // namespace pixwind::cli
