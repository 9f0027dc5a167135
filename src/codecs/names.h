#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/defines.h"
#include "pixwind/file_name.h"

/// The syntax of file names. The name of a file that exists has none: it stands for that file.
namespace pixwind::codecs {

FileName split_input_name(const std::string& name);

/// What stands in a name's brackets, if that is a size or a region and not a list of pages.
std::optional<std::string_view> geometry_in(std::string_view brackets);

/// What follows `prefix` and a colon, in any letter case, unless `name` is that of a file.
std::optional<std::string> after_prefix(const std::string& name, std::string_view prefix);

/// A range of pages, from `first` to `last`, both included, up or down. Negative numbers count from
/// the end.
struct PageRange {
  int first = 0;
  int last = 0;

  bool operator==(const PageRange&) const = default;
};

struct InputName {
  std::string path;
  std::vector<PageRange> pages;  ///< Empty for all.
  std::string word;  ///< The prefix, or else the extension, in lower case. May be empty.
};

/// Reads "format:path[pages]".
InputName parse_input_name(const std::string& name);

struct OutputName {
  std::string path;
  std::string format;      ///< The prefix, or else the extension, in lower case. May be empty.
  bool literal = false;    ///< A % in the path is only a character: the file exists, or it was %%.
  bool is_inline = false;  ///< It came after `inline:`, so the file is written as a data URI.

  /// Whether the path holds a %d, %3d or %03d.
  bool has_pattern() const;

  /// The path with `number` in place of the pattern, or else after a dash before the extension.
  std::string numbered(int number) const;
};

/// Under `filename:literal`, every % is only a character.
OutputName parse_output_name(const std::string& name, const Defines& defines = {});

}  // namespace pixwind::codecs
