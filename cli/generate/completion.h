#pragma once

#include <string>

/// Scripts that make shells complete the verbs, the options and their words.
namespace pixwind::cli {

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace pixwind::cli
