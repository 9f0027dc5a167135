#pragma once

#include <string>

namespace pixwind::cli {

/// docs/format-table.md, from the formats' descriptors.
std::string format_table_page();

}  // namespace pixwind::cli
