#pragma once

/// The whole public API.

#include <string_view>

#include "pixwind/batch.h"
#include "pixwind/device.h"
#include "pixwind/error.h"
#include "pixwind/file_name.h"
#include "pixwind/image.h"
#include "pixwind/options.h"
#include "pixwind/page.h"
#include "pixwind/pages.h"
#include "pixwind/pipeline.h"
#include "pixwind/server.h"
#include "pixwind/site.h"
#include "pixwind/tensor.h"
#include "pixwind/window.h"

namespace pixwind {

/// "MAJOR.MINOR.PATCH"
std::string_view version();

/// Writes a file that appears whole or not at all, as the pictures do. "-" is the standard output.
void write_text_file(const std::string& path, std::string_view text);

/// Removes the temporary files of outputs that are being written, and a server's socket. It is safe
/// in a signal handler, and meant for one that then ends the process: the library installs none
/// itself.
void remove_temporary_files() noexcept;

}  // namespace pixwind
