#pragma once

#include <string>
#include <vector>

#include "ops/job/option.h"

namespace pixwind::ops {

/// One option with its arguments, or one input file, checked and ready to apply.
struct Command {
  std::vector<std::string> words;
  const Option* option = nullptr;  ///< Null for an input.
  Action action;

  /// The words after the option's name, or the name of the input.
  Words arguments() const {
    return option != nullptr ? Words(words).subspan(1) : Words(words).last(1);
  }

  bool is_setting() const { return option != nullptr && option->kind == Kind::Setting; }

  /// Errors name the option and its arguments. An operator fails on an empty list.
  void apply(Job& job) const;
};

Command input_command(const std::string& name);

/// Whether a word of a command line is an option or a parenthesis, and not a file.
bool is_option(std::string_view word);

/// Takes the next command off the front of `words`.
Command take_command(Words& words);

/// Applies a whole command line, once its parentheses are known to pair up. As in ImageMagick 6,
/// operators that find the list empty wait for the inputs that follow them.
void apply_commands(std::span<const Command* const> commands, Job& job);

/// Applies options, written as in a shell, to a job.
void apply_options(std::string_view options, Job& job);

/// Splits text at blanks, as a shell does: quotes and backslashes keep a word together.
std::vector<std::string> split_words(std::string_view text);

/// The reverse: a line that split_words(), or a shell, takes for these words.
std::string join_words(Words words);

}  // namespace pixwind::ops
