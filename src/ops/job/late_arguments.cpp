#include "ops/job/late_arguments.h"

#include <algorithm>

#include "ops/describe/escapes.h"
#include "ops/geometry/framing.h"

namespace pixwind::ops {
namespace {

using Arguments = std::vector<std::string>;

// `%w` and `%h` count only where a number begins, since after one the sign means percent.
bool has_escape(const std::string& argument) {
  for (std::size_t at = argument.find('%'); at != std::string::npos;
       at = argument.find('%', at + 1)) {
    const char next = argument[at + 1];
    const bool begins_word = at == 0 || argument[at - 1] == ',' || argument[at - 1] == ' ';
    if (next == '[' || (begins_word && (next == 'w' || next == 'h'))) return true;
  }
  return false;
}

Arguments expanded_arguments(Arguments arguments, const Subject& subject) {
  for (std::string& argument : arguments) {
    if (has_escape(argument)) argument = Escapes(argument).expand(subject, Escapes::Use::Argument);
  }
  return arguments;
}

// An operator's arguments may differ from one picture to the next; a setting's are the first's.
void apply_late(const Option& option, const Arguments& given, Job& job) {
  if (job.size() == 0) {
    Picture blank = picture_of(solid({1, 1}, 3, {}), 16);
    return option.parse(expanded_arguments(given, {blank, job.settings, job}))(job);
  }
  std::vector<Arguments> each;
  const int count = option.kind == Kind::Operator ? job.size() : 1;
  each.reserve(count);
  for (int i = 0; i < count; ++i) {
    each.push_back(expanded_arguments(given, subject_at(job, i)));
  }
  if (std::ranges::count(each, each[0]) == std::ssize(each)) return option.parse(each[0])(job);
  const Job::List all = std::exchange(job.list(), {});
  Job::List results;
  for (std::size_t i = 0; i < all.size(); ++i) {
    job.list() = {all[i]};
    option.parse(each[i])(job);
    results.insert(results.end(), job.list().begin(), job.list().end());
  }
  job.list() = std::move(results);
}

}  // namespace

Action parse_now_or_late(const Option& option, Words arguments) {
  try {
    return option.parse(arguments);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Usage || std::ranges::none_of(arguments, has_escape)) throw;
  }
  for (const std::string& argument : arguments) {
    if (has_escape(argument)) static_cast<void>(Escapes(argument));
  }
  return std::bind_front(apply_late, std::cref(option),
                         Arguments(arguments.begin(), arguments.end()));
}

}  // namespace pixwind::ops
