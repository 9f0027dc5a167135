#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pixwind/site.h"

/// The real ImageMagick on this machine: its programs and its configuration.
namespace pixwind::cli {

/// The words that start ImageMagick as `verb`, which is empty for `magick` alone: those of
/// PIXWIND_FALLBACK, or for a command that was called through a link, of the next one on PATH.
/// Empty if there is none, or the variable is `off`.
std::vector<std::string> find_fallback(std::string_view verb, bool through_link);

/// The folders that ImageMagick searches, and the policies that hold: that of PIXWIND_POLICY, or
/// for a command that was called through a link, those in the folders.
SiteFiles find_site_files(bool through_link);

}  // namespace pixwind::cli
