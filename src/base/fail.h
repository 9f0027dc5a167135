#pragma once

#include <fmt/core.h>

#include <utility>

#include "pixwind/error.h"

namespace pixwind {

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail_usage(fmt::format_string<Args...> format, Args&&... args) {
  fail(ErrorCode::Usage, format, std::forward<Args>(args)...);
}

}  // namespace pixwind
