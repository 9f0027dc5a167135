#include "ops/command.h"

#include "core/text.h"

namespace pixwind::ops {
namespace {

std::string subject_of(const Command& command) {
  std::string subject(command.option->name);
  for (const std::string& word : Words(command.words).subspan(1)) {
    subject += " " + quoted_text(word);
  }
  return subject;
}

}  // namespace

void Command::apply(Job& job) const {
  if (option == nullptr) return action(job);
  job.subject = subject_of(*this);
  try {
    if (option->kind == Kind::Operator && job.size() == 0) {
      fail_usage("no picture to work on; put an input file before it");
    }
    action(job);
  } catch (const Error& error) {
    blame(job.subject, error);
  }
}

Command input_command(const std::string& name) {
  return {.words = {name}, .action = [name](Job& job) {
            for (auto& stream : codecs::open_input(name, job.settings.files))
              job.add(std::move(stream));
          }};
}

bool is_option(std::string_view word) {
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
  Command command{{taken.begin(), taken.end()}, &option, {}};
  try {
    command.action = option.parse(taken.subspan(1));
  } catch (const Error& error) {
    blame(subject_of(command), error);
  }
  return command;
}

void apply_options(std::string_view options, Job& job) {
  const std::vector<std::string> words = split_words(options);
  for (Words rest = words; !rest.empty();) take_command(rest).apply(job);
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

}  // namespace pixwind::ops
