#pragma once

#include <string>

namespace pixwind::cli {

/// The text of include/pixwind/operations.h, from the options' declarations.
std::string operations_header();

}  // namespace pixwind::cli
