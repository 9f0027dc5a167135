#pragma once

#include <optional>
#include <span>
#include <string>

#include "pixwind/pipeline.h"

namespace pixwind::cli {

enum class Task { Convert, Help, Version, Devices };
enum class Style { Text, Json };

struct CommandLine {
  Task task = Task::Convert;
  std::string help_topic;  ///< An option's name, or empty for the whole tool.

  Pipeline pipeline;
  std::string output;
  RunOptions run;
  std::optional<Style> explain;

  Style devices_style = Style::Text;
};

/// `words` are the arguments after the program's name. Throws Error for bad usage.
CommandLine parse_command_line(std::span<const std::string> words);

}  // namespace pixwind::cli
