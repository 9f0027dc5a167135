#pragma once

#include <cerrno>

#include "base/fail.h"

namespace pixwind {

/// Refuses a sound request or file for something that pixwind lacks, and ImageMagick may have. The
/// command may hand such work over, which it never does for a damaged file or a limit.
template <class... Args>
[[noreturn]] void fail_unsupported(ErrorCode code, fmt::format_string<Args...> format,
                                   Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...), ENOSYS);
}

inline bool is_unsupported(const Error& error) {
  return error.system_error() == ENOSYS;
}

}  // namespace pixwind
