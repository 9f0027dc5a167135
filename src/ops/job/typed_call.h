#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pixwind/argument.h"

/// How an option is declared as a function of C++ and Python.
namespace pixwind::ops {

struct Option;

struct Parameter {
  std::string name;
  ParameterType type;
  std::string help;  ///< A phrase, without a full stop.
  bool is_required = true;
  std::optional<double> default_number;

  /// Of a Choice that is not among the option's own: "NAME=TEXT NAME=TEXT". The first is the
  /// default.
  std::string_view spellings;
};

Parameter real(const char* name, const char* help, std::optional<double> fallback = {});
Parameter integer(const char* name, const char* help, std::optional<double> fallback = {});
Parameter choice(const char* name, const char* help, std::string_view spellings = {});

/// A parameter that may be left out, and then writes nothing.
Parameter if_given(Parameter parameter);

/// One overload.
struct Call {
  /// The option's arguments, with blanks between them. `{name}` stands for a parameter, `{x:name}`
  /// for one with an x before it if it is given, and `{+:name}` for a number with its sign.
  std::string words;

  /// The required ones first.
  std::vector<Parameter> parameters;
};

using Calls = std::vector<Call>;

/// The calls that several options share.
Calls box_calls();    ///< WxH+X+Y
Calls sides_calls();  ///< WxH, or W for both

/// The option's `call_name`, or else its name in snake case, with `reset_` for a plus.
std::string call_name_of(const Option& option);

/// The declared ones, and then one that takes the arguments as text, unless one of them does.
Calls calls_of(const Option& option);

/// What a Choice may be.
std::vector<std::string_view> choices_of(const Parameter& parameter, const Option& option);

/// std::monostate if there is none.
Argument default_of(const Parameter& parameter);

/// The option, with its arguments, that a call stands for. Throws ErrorCode::Usage.
std::vector<std::string> words_of_call(std::string_view name, const std::vector<Argument>& given);

}  // namespace pixwind::ops
