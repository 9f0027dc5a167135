#include "generate/completion.h"

#include <fmt/core.h>

#include "catalogue.h"

namespace pixwind::cli {
namespace {

// Without the parentheses, which no shell needs help with.
std::vector<OptionInfo> completed_options() {
  std::vector<OptionInfo> options;
  for (const Section& section : sections()) {
    for (const OptionInfo& option : section.options) {
      if (option.name.size() > 1) options.push_back(option);
    }
  }
  return options;
}

std::string with_blanks(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::string verb_names() {
  std::vector<std::string> names;
  for (const Verb& verb : kVerbs) names.emplace_back(verb.name);
  return with_blanks(names);
}

// As all three shells read it.
std::string in_quotes(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string bash_completion() {
  std::string cases;
  std::vector<std::string> names;
  for (const OptionInfo& option : completed_options()) {
    names.push_back(option.name);
    if (option.choices.empty()) continue;
    cases += fmt::format("    {}) words='{}' ;;\n", option.name, with_blanks(option.choices));
  }
  return fmt::format(R"(_pixwind() {{
  local word words=
  case $3 in
{}    *) [[ $2 == [-+]* ]] && words='{}' ;;
  esac
  COMPREPLY=()
  if [[ -z $words && $COMP_CWORD == 1 ]]; then
    words='{}'
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$2")
  fi
  for word in $words; do
    [[ ${{word,,}} == "${{2,,}}"* ]] && COMPREPLY+=("$word")
  done
  return 0
}}
complete -o default -F _pixwind pixwind
)",
                     cases, with_blanks(names), verb_names());
}

std::string zsh_completion() {
  std::string cases;
  std::string options;
  for (const OptionInfo& option : completed_options()) {
    options += fmt::format("  {}\n", in_quotes(option.name + ":" + option.summary));
    if (option.choices.empty()) continue;
    cases += fmt::format("  {}) compadd -M 'm:{{a-z}}={{A-Z}}' {}; return ;;\n", option.name,
                         with_blanks(option.choices));
  }
  return fmt::format(R"(#compdef pixwind
local -a known=(
{})
case $words[CURRENT-1] in
{}esac
if [[ $PREFIX == [-+]* ]]; then
  _describe option known
else
  (( CURRENT == 2 )) && compadd {}
  _files
fi
)",
                     options, cases, verb_names());
}

std::string fish_completion() {
  std::string text;
  for (const Verb& verb : kVerbs) {
    text += fmt::format("complete -c pixwind -n __fish_is_first_arg -a {} -d {}\n", verb.name,
                        in_quotes(verb.summary));
  }
  for (const OptionInfo& option : completed_options()) {
    const std::string& name = option.name;
    std::string how = name[0] == '+' ? "-n 'string match -q \"+*\" -- (commandline -ct)' -a " + name
                      : name[1] == '-' ? "-l " + name.substr(2)
                                       : "-o " + name.substr(1);
    if (name[0] == '-' && !option.choices.empty()) {
      how += " -x -a " + in_quotes(with_blanks(option.choices));
    }
    text += fmt::format("complete -c pixwind {} -d {}\n", how, in_quotes(option.summary));
  }
  return text;
}

}  // namespace pixwind::cli
