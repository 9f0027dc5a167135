#include "generate/operations_header.h"

#include <fmt/core.h>

#include <array>

#include "base/overloaded.h"
#include "base/text.h"
#include "catalogue.h"

namespace pixwind::cli {
namespace {

constexpr std::string_view kHeaderOpening =
    R"(// `make docs` writes this file from the declarations in src/ops.
// clang-format off
#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include "pixwind/argument.h"

namespace pixwind {

/// The typed calls of Pipeline, one name for each option.
///
///     const auto thumb = pixwind::Pipeline().resize(800, 600).unsharp(1.0).quality(85);
///
/// Each gives a new pipeline with the option at its end, and throws ErrorCode::Usage for a bad
/// argument. `pixwind --help OPTION` has the details. The deleted overloads keep a fraction from
/// being cut to a whole number.
template <class Pipeline>
class Operations {
 public:)";

constexpr std::string_view kHeaderClosing = R"(
 private:
  template <class Value>
  static Argument argument(const Value& value) { return value; }
  template <class Value>
  static Argument argument(const std::optional<Value>& value) { return value ? Argument(*value) : Argument(); }
  static Argument argument(std::string_view text) { return std::string(text); }

  template <class... Values>
  Pipeline with(std::string_view name, const Values&... values) const {
    return static_cast<const Pipeline&>(*this).call(name, {argument(values)...});
  }
};

}  // namespace pixwind
)";

std::string declaration_of(const ParameterInfo& parameter) {
  constexpr std::array kTypes{"std::int64_t", "double", "std::string_view", "std::string_view",
                              "const std::vector<double>&"};
  const char* type = kTypes.at(static_cast<int>(parameter.type));
  std::string plain = fmt::format("{} {}", type, parameter.name);
  if (parameter.is_required) return plain;
  return std::visit(
      Overloaded{[&](std::int64_t value) { return fmt::format("{} = {}", plain, value); },
                 [&](double value) { return fmt::format("{} = {}", plain, value); },
                 [&](const std::string& word) { return fmt::format("{} = \"{}\"", plain, word); },
                 [&](const auto&) {
                   return fmt::format("std::optional<{}> {} = {{}}", type, parameter.name);
                 }},
      parameter.default_value);
}

std::string comment_of(const OptionInfo& option, const CallInfo& call) {
  std::string text = fmt::format("{}: `{}`.", option.summary, synopsis(option));
  for (const ParameterInfo& parameter : call.parameters) {
    const std::vector<std::string_view> names(parameter.choices.begin(), parameter.choices.end());
    text += fmt::format("\n@param {} {}{}{}.", parameter.name, parameter.help,
                        names.empty() ? "" : ": ", join(names, ", "));
  }
  text = wrapped(text, 94);
  std::string comment;
  for (const std::string_view line : split(text, "\n")) comment += fmt::format("  /// {}\n", line);
  return comment;
}

std::string function_of(const CallInfo& call) {
  std::string declarations;
  std::string names;
  for (const ParameterInfo& parameter : call.parameters) {
    declarations += (declarations.empty() ? "" : ", ") + declaration_of(parameter);
    names += ", " + parameter.name;
  }
  std::string text = fmt::format(
      "  [[nodiscard]] Pipeline {0}({1}) const {{\n"
      "    return with(\"{0}\"{2});\n  }}\n",
      call.name, declarations, names);
  if (!call.parameters.empty() && call.parameters[0].type == ParameterType::Integer) {
    text +=
        fmt::format("  void {}(std::floating_point auto, auto...) const = delete;\n", call.name);
  }
  return text;
}

}  // namespace

std::string operations_header() {
  std::string text(kHeaderOpening);
  for (const OptionInfo& option : list_options()) {
    for (const CallInfo& call : option.calls) {
      text += "\n" + comment_of(option, call) + function_of(call);
    }
  }
  return text += kHeaderClosing;
}

}  // namespace pixwind::cli
