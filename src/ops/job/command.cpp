#include "ops/job/command.h"

#include <algorithm>

#include "base/text.h"
#include "ops/files/inputs.h"
#include "ops/generate/generators.h"
#include "ops/job/late_arguments.h"
#include "ops/job/site_names.h"

namespace pixwind::ops {
namespace {

std::string subject_of(const Command& command) {
  std::string subject(command.option->name);
  for (const std::string& word : command.arguments()) {
    subject += " " + quoted_text(word);
  }
  return subject;
}

// 1 for an opening parenthesis, -1 for a closing one, else 0.
int nesting_of(const Command& command) {
  if (command.option == nullptr) return 0;
  return command.option->name == "(" ? 1 : command.option->name == ")" ? -1 : 0;
}

void check_parentheses(std::span<const Command* const> commands) {
  int open = 0;
  for (const Command* command : commands) {
    if ((open += nesting_of(*command)) < 0) fail_usage("unbalanced parentheses: a ) has no (");
  }
  if (open > 0) fail_usage("unbalanced parentheses: a ( has no )");
}

}  // namespace

void Command::apply(Job& job) const {
  if (option == nullptr) return action(job);
  job.subject = subject_of(*this);
  try {
    if (option->kind == Kind::Operator && job.size() == 0) {
      fail_usage("no picture to work on");
    }
    action(job);
    job.settings.limits().check_pages(job.size(), "the list");
  } catch (const Error& error) {
    blame(job.subject, error);
  }
}

Command input_command(const std::string& name) {
  Command command{.words = {name}, .action = [name](Job& job) {
                    const int first = job.size();
                    check_prefix_by_policy(name, Access::Read);
                    read_input(name, job);
                    job.settings.limits().check_pages(job.size(), "the list");
                    apply_label(job, first);
                  }};
  if (is_option(name)) command.words = {"-read", name};
  return command;
}

bool is_option(std::string_view word) {
  if (word == "(" || word == ")") return true;
  if (word.size() < 2 || (word[0] != '-' && word[0] != '+')) return false;
  return word[1] != '[';  // "-[0]" is a page of the standard input
}

Command take_command(Words& words) {
  const auto take = [&](std::size_t count) {
    const Words taken = words.first(count);
    words = words.subspan(count);
    return taken;
  };
  if (!is_option(words[0])) return input_command(take(1)[0]);

  const Option& option = find_option(words[0]);
  const std::size_t count = 1 + split(option.arguments, " ").size();
  if (words.size() < count) fail_usage("{} must be followed by {}", option.name, option.arguments);
  const Words taken = take(count);
  if (option.kind == Kind::Input) return input_command(taken[1]);
  Command command{{taken.begin(), taken.end()}, &option, {}};
  try {
    command.action = parse_now_or_late(option, taken.subspan(1));
  } catch (const Error& error) {
    blame(subject_of(command), error);
  }
  return command;
}

void apply_commands(std::span<const Command* const> commands, Job& job) {
  check_parentheses(commands);
  // Cleaning needs the pixels that were scanned, and the files are read before it is reached.
  const auto cleans = [](const Command* c) {
    return c->option && c->option->name == "-clean-page";
  };
  if (std::ranges::any_of(commands, cleans)) job.settings.files.defines.set("pdf:scan", "true");
  // What came before the first picture. Its settings hold for the reading, and are then made again
  // between the operators, so that each operator sees those before it.
  std::vector<const Command*> early;
  const auto is_operator = [](const Command* c) { return c->option->kind == Kind::Operator; };
  const auto catch_up = [&] {
    const std::vector<const Command*> waiting = std::exchange(early, {});
    if (std::ranges::none_of(waiting, is_operator)) return;
    for (const Command* command : waiting) command->apply(job);
  };
  for (const Command* command : commands) {
    if (command->option == nullptr) {
      command->apply(job);
      continue;
    }
    if (job.size() > 0 || nesting_of(*command) < 0) catch_up();
    const bool waits = job.size() == 0 && command->option->kind != Kind::List;
    if (waits) early.push_back(command);
    if (!waits || !is_operator(command)) command->apply(job);
  }
  catch_up();
}

void apply_options(std::string_view options, Job& job) {
  const std::vector<std::string> words = split_words(options);
  std::vector<Command> commands;
  for (Words rest = words; !rest.empty();) commands.push_back(take_command(rest));
  std::vector<const Command*> pointers;
  pointers.reserve(commands.size());
  for (const Command& command : commands) pointers.push_back(&command);
  apply_commands(pointers, job);
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && trim(text.substr(i, 1)).empty()) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == '\\' && quote != '\'' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) fail_usage("a {} is not closed in {}", quote, quoted_text(text));
  return words;
}

std::string join_words(Words words) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("%+,-./:=@_").find(c) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : words) {
    const char* quote = !word.empty() && std::ranges::all_of(word, is_plain) ? "" : "'";
    if (!line.empty()) line += ' ';
    line += quote;
    for (const char c : word) line += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    line += quote;
  }
  return line;
}

}  // namespace pixwind::ops
