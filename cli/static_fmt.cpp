// Debian has no archive of fmt, and its shared library would load the shared C++ library too, which
// together take a quarter of a short command's time. This compiles the one function that is needed.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace pixwind::cli {

[[gnu::used]] std::string (*const kept_vformat)(fmt::string_view, fmt::format_args) = fmt::vformat;

}  // namespace pixwind::cli
