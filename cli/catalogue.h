#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pixwind/options.h"

/// The verbs and options, as the parser, the help, the pages and the completions all see them.
namespace pixwind::cli {

struct Verb {
  std::string_view name;
  std::string_view arguments;
  std::string_view summary;
};

constexpr Verb kVerbs[] = {
    {"convert", "INPUT... OPTIONS... OUTPUT", "Convert pictures; the default"},
    {"mogrify", "[-path FOLDER] [-format EXTENSION] OPTIONS... FILE...",
     "Convert each file by itself, in place unless -path or -format gives another name"},
    {"identify", "[-format TEXT | --json] FILE...", "Describe pictures, from their headers"},
    {"compare", "[-metric METRIC] FIRST SECOND OUTPUT",
     "Measure how two pictures differ, and draw where"},
    {"composite", "[-geometry +X+Y] [-dissolve PERCENT] TOP BELOW [MASK] OUTPUT",
     "Lay the first picture on the second"},
    {"devices", "[--json]", "List the CPU and the OpenCL devices"},
};

struct Section {
  std::string_view title;
  std::vector<OptionInfo> options;
};

/// The operators, the settings, and own_options().
std::vector<Section> sections();

/// Those that the command takes, and a Pipeline does not.
std::vector<OptionInfo> own_options();

/// "-blur RADIUSxSIGMA"
std::string synopsis(const OptionInfo& option);

std::string in_capitals(std::string_view text);

/// Breaks lines that are too long for a terminal at blanks.
std::string wrapped(std::string text, std::size_t columns = 100);

}  // namespace pixwind::cli
