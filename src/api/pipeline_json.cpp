// The stored form of a pipeline, which docs/library.md describes.

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

#include "api/step.h"
#include "base/text.h"
#include "io/output_file.h"
#include "ops/arguments/text_file.h"
#include "pixwind/pipeline.h"

namespace pixwind {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kFormatName = "pixwind-pipeline";
constexpr int kFormatVersion = 1;

// JSON's strings are Unicode, and a file's name or a comment may be any bytes.
std::string word_as_json(const std::string& word) try {
  return Json(word).dump();
} catch (const Json::type_error&) {
  std::string hex;
  for (const unsigned char byte : word) hex += fmt::format("{:02x}", byte);
  return fmt::format(R"({{"hex": "{}"}})", hex);
}

std::string step_as_json(const ops::Command& step) {
  if (step.option == nullptr) {
    return fmt::format(R"({{"input": {}}})", word_as_json(step.words.back()));
  }
  std::string text = fmt::format(R"({{"option": "{}")", step.option->name);
  const char* separator = R"(, "arguments": [)";
  for (const std::string& word : step.arguments()) {
    text += std::exchange(separator, ", ") + word_as_json(word);
  }
  return text + (step.arguments().empty() ? "}" : "]}");
}

[[noreturn]] void refuse_value(std::string_view what, std::string_view expected,
                               const Json& found) {
  fail(ErrorCode::Format, "{}: expected {}, not {}", what, expected,
       found.is_structured() ? fmt::format("an {}", found.type_name()) : quoted_text(found.dump()));
}

// The parser would keep the last of two fields with one name, and so hide a mistake.
Json parse_strictly(std::string_view text) try {
  std::vector<std::set<std::string>> names;
  const auto check_names = [&](int /*depth*/, Json::parse_event_t event, const Json& parsed) {
    using Event = Json::parse_event_t;
    if (event == Event::object_start) names.emplace_back();
    if (event == Event::object_end) names.pop_back();
    if (event == Event::key && !names.back().insert(parsed).second) {
      fail(ErrorCode::Format, "the field {} is given twice",
           quoted_text(parsed.get<std::string>()));
    }
    return event != Event::object_end;  // keeping objects here would take quadratic time
  };
  std::ignore = Json::parse(text, check_names);
  return Json::parse(text);
} catch (const Json::exception& error) {
  // Without the exception's number, or the text that was read, which may be binary.
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find("] ") + 2);
  cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
  fail(ErrorCode::Format, "expected a pipeline in JSON: {}", cause);
}

void check_fields(const Json& object, const std::vector<std::string_view>& known) {
  for (const auto& [name, value] : object.items()) {
    if (std::ranges::count(known, name) > 0) continue;
    fail(ErrorCode::Format, "unknown field {}: expected {}", quoted_text(name), join(known, ", "));
  }
}

const Json& required_field(const Json& object, const char* name) {
  if (!object.contains(name)) fail(ErrorCode::Format, "expected a field '{}'", name);
  return object[name];
}

std::string word_from_json(const Json& value, std::string_view what) {
  if (value.is_string()) return value;
  if (!value.is_object()) refuse_value(what, "a string", value);
  check_fields(value, {"hex"});
  const Json& given = required_field(value, "hex");
  const std::string hex = given.is_string() ? given.get<std::string>() : "?";
  std::string word;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    unsigned char byte = 0;
    const char* end = hex.data() + i + 2;
    if (i + 1 == hex.size() || std::from_chars(end - 2, end, byte, 16).ptr != end) {
      refuse_value("hex", "pairs of hexadecimal digits", given);
    }
    word += static_cast<char>(byte);
  }
  return word;
}

std::vector<std::string> words_of_step(const Json& step) {
  if (!step.is_object()) refuse_value("a step", "an object", step);
  if (step.contains("input")) {
    check_fields(step, {"input"});
    return {"-read", word_from_json(step["input"], "input")};
  }
  check_fields(step, {"option", "arguments", "input"});
  std::vector<std::string> words{word_from_json(required_field(step, "option"), "option")};
  const ops::Option& option = ops::find_option(words[0]);
  if (step.contains("arguments")) {
    if (!step["arguments"].is_array()) refuse_value("arguments", "an array", step["arguments"]);
    for (const Json& word : step["arguments"]) words.push_back(word_from_json(word, "arguments"));
  }
  if (words.size() != 1 + split(option.arguments, " ").size()) {
    fail(ErrorCode::Format, "{}: expected the arguments [{}], but found {}", option.name,
         join(split(option.arguments, " "), ", "), words.size() - 1);
  }
  return words;
}

// The version comes before the other fields, since a newer one may have more.
void check_heading(const Json& file) {
  if (!file.is_object() || !file.contains("format") || file["format"] != std::string(kFormatName)) {
    fail(ErrorCode::Format, R"(not a pipeline: expected an object with "format": "{}")",
         kFormatName);
  }
  const Json& version = required_field(file, "version");
  if (version.is_number_unsigned() && version > kFormatVersion) {
    fail(ErrorCode::Format,
         "the pipeline has version {}, from a newer pixwind: expected version {}", version.dump(),
         kFormatVersion);
  }
  if (version != kFormatVersion) refuse_value("version", std::to_string(kFormatVersion), version);
  check_fields(file, {"format", "version", "steps"});
}

}  // namespace

std::string Pipeline::to_json() const {
  std::string steps;
  for (const auto& step : steps_)
    steps += (steps.empty() ? "\n    " : ",\n    ") + step_as_json(*step);
  return fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {},\n  \"steps\": [{}\n  ]\n}}\n",
                     kFormatName, kFormatVersion, steps);
}

Pipeline Pipeline::from_json(std::string_view json) {
  const Json file = parse_strictly(json);
  check_heading(file);
  const Json& steps = required_field(file, "steps");
  if (!steps.is_array()) refuse_value("steps", "an array", steps);
  Pipeline pipeline;
  for (const Json& step : steps) {
    try {
      pipeline.append(words_of_step(step));
    } catch (const Error& error) {
      // A bad option is here the fault of the text, and not of the caller.
      throw Error(error.code() == ErrorCode::Usage ? ErrorCode::Format : error.code(),
                  fmt::format("step {}: {}", pipeline.steps_.size() + 1, error.what()),
                  error.system_error());
    }
  }
  return pipeline;
}

void Pipeline::save(const std::string& path) const {
  io::OutputFile file(path);
  file.write(to_json());
  file.close();
  file.commit();
}

Pipeline Pipeline::load(const std::string& path) {
  const std::string text = ops::read_unicode_file(path, {});
  try {
    return from_json(text);
  } catch (const Error& error) {
    ops::blame(io::printable(path), error);
  }
}

}  // namespace pixwind
