#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pixwind/argument.h"
#include "pixwind/file_format.h"

namespace pixwind {

struct ParameterInfo {
  std::string name;
  ParameterType type = ParameterType::Text;
  std::string help;                  ///< A phrase, without a full stop.
  std::vector<std::string> choices;  ///< Of a Choice.
  bool is_required = true;
  Argument default_value;  ///< std::monostate if there is none, though it may be left out.
};

/// An option as a function, for Pipeline::call() and for bindings to other languages.
struct CallInfo {
  std::string name;                       ///< In snake case, and no keyword of C++ or Python.
  std::vector<ParameterInfo> parameters;  ///< The required ones first.
};

/// The documentation of one of the options that a Pipeline takes.
struct OptionInfo {
  std::string name;                    ///< With its sign: "-blur".
  std::vector<std::string> arguments;  ///< A name for each word that follows it.
  std::string summary;
  std::string details;
  std::vector<std::string> differences;  ///< Deliberate ones from ImageMagick, a sentence each.
  std::vector<std::string> choices;  ///< For the first argument, where it is one of a few words.
  bool is_setting = false;           ///< Holds for later options, instead of changing pictures.

  /// Overloads of one name, which no other option has. One takes its arguments as text.
  std::vector<CallInfo> calls;
};

/// Sorted by name.
std::vector<OptionInfo> list_options();

/// The names of ImageMagick's options that pixwind lacks, and refuses. Sorted.
std::vector<std::string> list_missing_options();

/// A kind of file that pixwind reads.
struct FormatInfo {
  std::string name;                ///< "JPEG"
  std::vector<std::string> words;  ///< Its extensions and prefixes, in lower case.
  bool is_written = false;
  bool holds_pages = false;
  FileFormat id = FileFormat::None;
  std::string mime_type;              ///< Empty if it has none.
  std::string reads;                  ///< The kinds of file that are read, as the manual says it.
  std::string writes;                 ///< The same for writing.
  std::vector<std::string> metadata;  ///< The kinds that it holds, such as "ICC" and "XMP".
  std::vector<std::string> defines;   ///< The keys of `-define` that it heeds.
};

std::vector<FormatInfo> list_formats();

/// Throws Error, with the nearest name as a hint, if there is no such option.
OptionInfo describe_option(std::string_view name);

/// Whether a word of a command line is an option or a parenthesis, and not a file.
bool looks_like_option(std::string_view word);

}  // namespace pixwind
