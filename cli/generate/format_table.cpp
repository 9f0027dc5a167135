#include "generate/format_table.h"

#include <fmt/core.h>

#include "base/text.h"
#include "pixwind/options.h"

namespace pixwind::cli {
namespace {

std::string with_commas(const std::vector<std::string>& items, std::string_view separator = ", ") {
  return join(std::vector<std::string_view>(items.begin(), items.end()), separator);
}

}  // namespace

std::string format_table_page() {
  std::string page =
      "# Formats\n\n"
      "`make docs` writes this page from the formats' descriptors. [formats.md](formats.md) says "
      "how\n"
      "files are named, and what their options do.\n\n"
      "| Format | Extensions and prefixes | Read | Written | Metadata |\n"
      "| --- | --- | --- | --- | --- |\n";
  std::string keys = "\n| Format | Keys of `-define` |\n| --- | --- |\n";
  for (const FormatInfo& format : list_formats()) {
    page += fmt::format("| {} | `{}` | {} | {} | {} |\n", format.name,
                        with_commas(format.words, "`, `"), format.reads,
                        format.is_written ? format.writes : "No", with_commas(format.metadata));
    if (format.defines.empty()) continue;
    keys += fmt::format("| {} | `{}` |\n", format.name, with_commas(format.defines, "`, `"));
  }
  return page + keys;
}

}  // namespace pixwind::cli
