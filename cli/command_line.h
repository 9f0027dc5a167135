#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "pixwind/pipeline.h"

namespace pixwind::cli {

enum class Task {
  Convert,
  Mogrify,
  Identify,
  Compare,
  SavePipeline,
  Help,
  List,
  Version,
  MagickVersion,
  Devices
};
enum class Style { Text, Json };

/// A file that `mogrify` or `identify` takes by itself, with the options before it.
struct FileTask {
  std::string name;
  Pipeline options;
  std::string folder;     ///< Of `mogrify -path`.
  std::string extension;  ///< Of `mogrify -format`.
  std::string subfolder;  ///< Where --recursive found it, with a slash; it is repeated under -path.
};

struct CommandLine {
  Task task = Task::Convert;
  std::string topic;  ///< Of Help and List. For Help, empty means the whole tool.

  Pipeline pipeline;
  std::string output;
  std::vector<FileTask> files;

  RunOptions run{.like_magick = true};
  std::optional<Style> explain;
  std::string trace;
  Style style = Style::Text;  ///< Of what `devices`, `identify` and `mogrify` print.
  bool calibrate = false;
  bool recursive = false;
  bool skip_existing = false;
  bool quiet = false;
  std::vector<std::string> warnings;
};

/// Gives the inputs that a word stands for.
using Expander = std::function<std::vector<std::string>(const std::string&)>;

/// The verb that the program's name or else its first argument gives, or "". `words` start with
/// that name.
std::string_view verb_of(std::span<const std::string> words);

/// `words` start with the program's name. Throws Error for bad usage.
CommandLine parse_command_line(std::span<const std::string> words, const Expander& expand);

}  // namespace pixwind::cli
