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
  Devices,
  Serve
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
  std::string findings;  ///< The files of --findings and --review.
  std::string review;
  Style style = Style::Text;  ///< Of what `devices`, `identify` and `mogrify` print.
  bool calibrate = false;
  bool recursive = false;
  bool skip_existing = false;
  bool quiet = false;
  bool verbose = false;
  bool monitor = false;
  std::vector<std::string> warnings;

  /// What the hand-over to ImageMagick needs to know.
  std::string_view verb;
  bool through_link = false;
  std::vector<std::string> lacks;          ///< A message for each option that pixwind cannot take.
  std::vector<std::string> magick_words;   ///< The arguments, without the verb and our own options.
  std::vector<std::string> reading_words;  ///< The settings that decide whether a file can be read.
  std::vector<std::string> side_outputs;   ///< Those of `-write`.
  bool prints = false;                     ///< Whether an option writes before the end.
  bool needs_pixwind = false;  ///< Whether it has an option of ours that ImageMagick cannot honour.
};

/// Gives the inputs that a word stands for.
using Expander = std::function<std::vector<std::string>(const std::string&)>;

/// The verb that the program's name gives, or else its first argument after any of our own
/// options, or "". `words` start with that name.
std::string_view verb_of(std::span<const std::string> words);

/// Whether a program's path ends in one of ImageMagick's names.
bool is_link_name(std::string_view path);

/// `words` start with the program's name. Throws Error for bad usage, unless ImageMagick might take
/// the line: that is noted in its `lacks`.
CommandLine parse_command_line(std::span<const std::string> words, const Expander& expand);

}  // namespace pixwind::cli
