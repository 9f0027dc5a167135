#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

/// What the command asks of the operating system about its own process.
namespace pixwind::system {

bool error_stream_is_terminal();

/// Sets a variable, unless the user has. No other thread may be running.
void set_environment_default(const char* name, const char* value);

/// The folders of PATH, in order.
std::vector<std::string> program_folders();

/// Whether `path` is a file that may be run, and is neither this program nor a link to another
/// copy that is named `own_name`.
bool is_other_program(const std::string& path, std::string_view own_name);

/// Makes the standard input a file that can be read again, by copying a pipe's bytes into a
/// temporary one. Returns the function that goes back to its start. Throws ErrorCode::Limit past
/// `most_bytes`.
std::function<void()> keep_standard_input(std::int64_t most_bytes);

/// Replaces this process by the program `words[0]`, with one more variable in its environment.
/// Throws ErrorCode::Io if that cannot be run.
[[noreturn]] void become_program(const std::vector<std::string>& words, const char* variable,
                                 const char* value);

/// Whether `text` matches a pattern with `*`, `?` and `[…]`, in which a slash is like any
/// character.
bool matches_pattern(const std::string& pattern, const std::string& text);

}  // namespace pixwind::system
