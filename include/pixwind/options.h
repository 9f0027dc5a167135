#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pixwind {

/// The documentation of one of the options that a Pipeline takes.
struct OptionInfo {
  std::string name;                    ///< With its sign: "-blur".
  std::vector<std::string> arguments;  ///< A name for each word that follows it.
  std::string summary;
  std::string details;
  bool is_setting = false;  ///< Holds for later options, instead of changing pictures.
};

/// Sorted by name.
std::vector<OptionInfo> list_options();

/// Throws Error, with the nearest name as a hint, if there is no such option.
OptionInfo describe_option(std::string_view name);

/// Whether a word of a command line is an option and not a file.
bool looks_like_option(std::string_view word);

}  // namespace pixwind
