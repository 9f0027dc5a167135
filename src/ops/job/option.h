#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fail.h"
#include "ops/job/job.h"
#include "ops/job/typed_call.h"

namespace pixwind::ops {

using Words = std::span<const std::string>;

/// What an option does to a job. It may run many times, and on many threads at once.
using Action = std::function<void(Job&)>;

enum class Kind {
  Operator,  ///< Changes the pictures now in the list. If there is none, it waits for the first.
  List,      ///< Works on the list itself, which may be empty.
  Setting,   ///< Holds for the options and files after it.
  Both,      ///< A setting that also changes any pictures already in the list.
  Input,     ///< Stands for its argument, as the name of an input. It has no `parse`.
};

/// The one declaration of a one-dash option, which the parser, --help, the docs and the typed calls
/// of C++ and Python all read.
struct Option {
  std::string_view name;       ///< With its sign: "-blur", "+filter".
  std::string_view arguments;  ///< A word for each: "METHOD KERNEL".
  Kind kind = Kind::Operator;
  std::string_view summary;  ///< One line, without a full stop.
  std::string details;

  /// Where it differs from ImageMagick on purpose: a line, of whole sentences, for each difference.
  std::string_view differences;

  /// The words that its first argument may be, if they are few, for shell completion.
  std::vector<std::string_view> choices;

  /// The name of its typed calls, where call_name_of() would not give a good one.
  std::string_view call_name;

  /// Those that take more than its arguments as text. A function, since most runs never ask.
  Calls (*calls)() = nullptr;

  /// Checks the arguments, so that a bad one fails before any work. Its errors, and the action's,
  /// need not name the option: the caller adds that.
  std::function<Action(Words)> parse;
};

using Options = std::vector<Option>;

/// Every option, by name. Each file `options/NAME.cpp` defines `void declare_NAME(Options&)`, and
/// the build calls them all.
const Options& all_options();

/// Throws ErrorCode::Usage, with the nearest name as a hint, if there is none.
const Option& find_option(std::string_view name);

/// ImageMagick's options that pixwind lacks, sorted.
std::vector<std::string> missing_options();

/// The option, with a `call_name`.
Option called(std::string_view call_name, Option option);

/// The action of an operator that treats each picture by itself.
Action each_picture(Job::Change change);

/// The same, for an operator that needs statistics.
Action each_picture(std::function<void(Picture&, plan::Evaluator&)> change);
Action each_picture(std::function<void(Picture&, const Settings&, plan::Evaluator&)> change);

/// The action of a setting.
Action set(std::function<void(Settings&)> change);

/// The action of a setting that is one value.
template <class T>
Action assign(T Settings::*member, std::type_identity_t<T> value) {
  return set([=](Settings& settings) { settings.*member = value; });
}

/// The option that gives a setting its default again.
template <class T>
Option resetting(std::string_view name, std::string_view summary, T Settings::*member) {
  return {.name = name, .kind = Kind::Setting, .summary = summary, .parse = [member](Words) {
            return assign(member, Settings().*member);
          }};
}

/// The action of an operator that makes one picture of the whole list.
Action merge_all(std::function<Picture(const Job&, std::vector<Picture>&, const Settings&)> merge);

}  // namespace pixwind::ops
