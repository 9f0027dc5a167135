#include "ops/job/typed_call.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "base/overloaded.h"
#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

bool takes_text(const Parameter& parameter) {
  return parameter.type == ParameterType::Text || parameter.type == ParameterType::Choice;
}

bool type_fits(const Parameter& parameter, const Argument& argument) {
  using enum ParameterType;
  const ParameterType type = parameter.type;
  return std::visit(Overloaded{[&](std::monostate) { return !parameter.is_required; },
                               [&](std::int64_t) { return type == Integer || type == Real; },
                               [&](double) { return type == Real; },
                               [&](const std::string&) { return takes_text(parameter); },
                               [&](const std::vector<double>&) { return type == Reals; }},
                    argument);
}

bool call_fits(const Call& call, std::vector<Argument> given) {
  if (given.size() > call.parameters.size()) return false;
  given.resize(call.parameters.size());
  return std::ranges::equal(call.parameters, given, type_fits);
}

// "COLOUR" becomes `colour`, and a form such as "WxH" becomes `text`.
std::string text_parameter_name(std::string_view argument) {
  if (argument == "N") return "number";
  if (argument == "OPERATOR") return "operation";
  const bool is_word = std::ranges::all_of(argument, [](char c) { return c >= 'A' && c <= 'Z'; });
  return is_word ? to_lower(argument) : "text";
}

Call text_call(const Option& option) {
  Call call;
  for (const std::string_view argument : split(option.arguments, " ")) {
    const bool is_choice = call.parameters.empty() && !option.choices.empty();
    call.parameters.push_back({text_parameter_name(argument),
                               is_choice ? ParameterType::Choice : ParameterType::Text,
                               fmt::format("{}, as on the command line", argument)});
    call.words += fmt::format("{{{}}} ", call.parameters.back().name);
  }
  return call;
}

// The shortest digits that give the number back. A geometry has no room for an exponent's sign.
std::string number_text(double value) {
  if (!std::isfinite(value)) fail_usage("expected a finite number");
  std::array<char, 400> text;
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed).ptr};
}

std::string spelling_of(const Parameter& parameter, const std::string& word, const Option& option) {
  if (parameter.spellings.empty()) return word;
  const std::size_t index = parse_keyword(word, choices_of(parameter, option), "name");
  const std::string_view entry = split(parameter.spellings, " ")[index];
  return std::string(entry.substr(entry.find('=') + 1));
}

std::string argument_text(const Parameter& parameter, const Argument& given, const Option& option) {
  return std::visit(
      Overloaded{[](std::monostate) { return std::string(); },
                 [](std::int64_t value) { return std::to_string(value); },
                 [](double value) { return number_text(value); },
                 [&](const std::string& word) { return spelling_of(parameter, word, option); },
                 [](const std::vector<double>& values) {
                   std::string list;
                   for (const double value : values)
                     list += (list.empty() ? "" : ",") + number_text(value);
                   return list;
                 }},
      given.index() == 0 ? default_of(parameter) : given);
}

std::string filled(std::string_view form, const std::map<std::string_view, std::string>& texts) {
  std::string word;
  for (std::size_t open = 0; (open = form.find('{')) != form.npos;) {
    const std::size_t close = form.find('}');
    const std::string_view place = form.substr(open + 1, close - open - 1);
    const std::size_t name_start = place.find(':') + 1;
    const std::string& text = texts.at(place.substr(name_start));
    word += form.substr(0, open);
    const bool is_signed = place[0] == '+' && text.starts_with('-');
    if (name_start > 0 && !text.empty() && !is_signed) word += place[0];
    word += text;
    form.remove_prefix(close + 1);
  }
  return word += form;
}

std::vector<std::string> spell_out(const Option& option, const Call& call,
                                   std::vector<Argument> given) {
  given.resize(call.parameters.size());
  std::map<std::string_view, std::string> texts;
  for (const Parameter& parameter : call.parameters) {
    try {
      const Argument& argument = given[texts.size()];
      texts.emplace(parameter.name, argument_text(parameter, argument, option));
    } catch (const Error& error) {
      blame(fmt::format("{}: {}", call_name_of(option), parameter.name), error);
    }
  }
  std::vector<std::string> words{std::string(option.name)};
  for (const std::string_view form : split(call.words, " ")) words.push_back(filled(form, texts));
  return words;
}

std::string signature_of(const Call& call) {
  constexpr std::array kTypeNames{"integer", "number", "text", "name", "numbers"};
  std::string text;
  for (const Parameter& parameter : call.parameters) {
    text += fmt::format("{}{}: {}{}", text.empty() ? "" : ", ", parameter.name,
                        parameter.is_required ? "" : "optional ",
                        kTypeNames.at(static_cast<int>(parameter.type)));
  }
  return "(" + text + ")";
}

const Option& option_of_call(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string, const Option*, std::less<>> options;
    for (const Option& option : all_options()) options[call_name_of(option)] = &option;
    return options;
  }();
  const auto found = by_name.find(name);
  if (found == by_name.end()) fail_usage("there is no call {}", quoted_text(name));
  return *found->second;
}

}  // namespace

Parameter real(const char* name, const char* help, std::optional<double> fallback) {
  return {name, ParameterType::Real, help, !fallback, fallback};
}

Parameter integer(const char* name, const char* help, std::optional<double> fallback) {
  return {name, ParameterType::Integer, help, !fallback, fallback};
}

Parameter choice(const char* name, const char* help, std::string_view spellings) {
  return {name, ParameterType::Choice, help, spellings.empty(), {}, spellings};
}

Parameter if_given(Parameter parameter) {
  parameter.is_required = false;
  return parameter;
}

Calls box_calls() {
  return {{"{width}x{height}{+:x}{+:y}",
           {integer("width", "In pixels"), integer("height", "In pixels"),
            integer("x", "The offset across", 0), integer("y", "The offset down", 0)}}};
}

Calls sides_calls() {
  return {{"{width}{x:height}",
           {integer("width", "In pixels"), if_given(integer("height", "The width if left out"))}}};
}

std::string call_name_of(const Option& option) {
  if (!option.call_name.empty()) return std::string(option.call_name);
  std::string name(option.name.substr(1));
  std::ranges::replace(name, '-', '_');
  return option.name[0] == '+' ? "reset_" + name : name;
}

Calls calls_of(const Option& option) {
  Calls calls = option.calls != nullptr ? option.calls() : Calls();
  Call as_text = text_call(option);
  const std::vector<Argument> texts(as_text.parameters.size(), std::string());
  if (std::ranges::none_of(calls, [&](const Call& call) { return call_fits(call, texts); })) {
    calls.push_back(std::move(as_text));
  }
  return calls;
}

std::vector<std::string_view> choices_of(const Parameter& parameter, const Option& option) {
  if (parameter.type != ParameterType::Choice) return {};
  if (parameter.spellings.empty()) return option.choices;
  std::vector<std::string_view> names = split(parameter.spellings, " ");
  for (std::string_view& name : names) name = name.substr(0, name.find('='));
  return names;
}

Argument default_of(const Parameter& parameter) {
  const std::string_view spellings = parameter.spellings;
  if (!spellings.empty()) return std::string(spellings.substr(0, spellings.find('=')));
  if (!parameter.default_number) return {};
  if (parameter.type == ParameterType::Real) return *parameter.default_number;
  return static_cast<std::int64_t>(*parameter.default_number);
}

std::vector<std::string> words_of_call(std::string_view name, const std::vector<Argument>& given) {
  const Option& option = option_of_call(name);
  std::string expected;
  for (const Call& call : calls_of(option)) {
    if (call_fits(call, given)) return spell_out(option, call, given);
    expected += (expected.empty() ? "" : " or ") + signature_of(call);
  }
  fail_usage("{}: expected {}", name, expected);
}

}  // namespace pixwind::ops
