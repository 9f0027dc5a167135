#include <algorithm>

#include "base/text.h"
#include "codecs/formats.h"
#include "ops/job/option.h"
#include "pixwind/findings.h"

namespace pixwind::ops {
namespace {

// These change ImageMagick's pixels, in ways that pixwind lacks.
constexpr std::string_view kMissingKeys =
    "compare:virtual-pixels compose:clamp compose:clip-to-self compose:colorspace "
    "compose:outside-overlay compose:sync deskew:auto-crop "
    "jpeg:colors jpeg:colorspace jpeg:q-table png:swap-bytes "
    "quantum:maximum quantum:minimum quantum:scale trim:background-color trim:edges "
    "trim:minSize trim:percent-background";

// These ask ImageMagick for a report or a finer point, which pixwind does without.
constexpr std::string_view kUnheededKeys =
    "auto-threshold:verbose caption:split caption:start-pointsize caption:wrap color:illuminant "
    "colorspace:auto-grayscale convolve:showkernel distort:verbose exif:sync-image "
    "filter:filter filter:verbose fx:debug gradient:bounding-box identify:convex-hull "
    "identify:features identify:locate identify:moments json:features json:locate json:moments "
    "morphology:showkernel registry:temporary-path sample:offset showkernel txt:compliance "
    "type:features type:hinting";

Action set_define(const std::string& key, const std::string& value) {
  return set([=](Settings& settings) { settings.files.defines.set(key, value); });
}

// A key under a format's name is heeded only if some format lists it.
bool is_unheeded(const std::string& key) {
  if (std::ranges::count(split(kUnheededKeys, " "), key) > 0) return true;
  const std::size_t colon = key.find(':');
  if (key.starts_with("clean:")) {
    const std::string name = key.substr(colon + 1);
    return std::ranges::count(kRepairNames, name) == 0 && name != "move" && name != "bilevel" &&
           name != "preview";
  }
  if (colon == std::string::npos || codecs::find_format(key.substr(0, colon)) == nullptr)
    return false;
  return std::ranges::none_of(codecs::all_formats(), [&](const codecs::Format* format) {
    return std::ranges::count(split(to_lower(format->defines), " "), key) > 0;
  });
}

Action warn_of_key(const std::string& key, const std::string& value) {
  return set([=](Settings& settings) {
    // Settings before the first input are made twice.
    if (!settings.defines().text(key)) {
      settings.files.warn(fmt::format("-define {}: has no effect in pixwind", quoted_text(key)));
    }
    settings.files.defines.set(key, value);
  });
}

Action choose_png_format(std::string_view name) {
  constexpr std::array<std::string_view, 5> kNames{"png24", "png32", "png48", "png64", "png8"};
  const std::size_t index = parse_keyword(name, kNames, "format");
  return set([index, word = kNames[index]](Settings& settings) {
    settings.files.defines.set("png:format", word);
    if (word == "png8") return;
    settings.files.defines.set("png:color-type", index % 2 == 0 ? "2" : "6");
    settings.files.defines.set("png:bit-depth", index < 2 ? "8" : "16");
  });
}

Action parse_define(Words words) {
  const std::size_t equals = words[0].find('=');
  const std::string key = to_lower(words[0].substr(0, equals));
  const std::string value = equals == std::string::npos ? "" : words[0].substr(equals + 1);
  if (key.empty()) fail_usage("expected KEY=VALUE");
  for (const std::string_view missing : split(kMissingKeys, " ")) {
    if (equal_ignoring_case(key, missing)) {
      fail_usage("pixwind does not have this ImageMagick key");
    }
  }
  if (key == "png:format") return choose_png_format(value);
  if (key == "compare:highlight-color") return assign(&Settings::highlight, parse_colour(value));
  if (key == "compare:lowlight-color") return assign(&Settings::lowlight, parse_colour(value));
  return is_unheeded(key) ? warn_of_key(key, value) : set_define(key, value);
}

}  // namespace

void declare_define(Options& options) {
  static const std::string refused =
      fmt::format("These keys are refused: {}.", join(split(kMissingKeys, " "), ", "));
  options.push_back({
      .name = "-define",
      .arguments = "KEY=VALUE",
      .kind = Kind::Setting,
      .summary = "Set a detail of an operator or a format",
      .details =
          "See -filter, -convolve, -compose, -distort and -montage for their keys, and "
          "docs/formats.md for those of "
          "files. A key under a format's name that the format does not heed gives a warning.",
      .differences = refused,
      .calls =
          [] {
            return Calls{{"{key}={value}",
                          {{"key", ParameterType::Text, "Such as filter:blur"},
                           {"value", ParameterType::Text, "As on the command line"}}}};
          },
      .parse = parse_define,
  });
  options.push_back({
      .name = "+define",
      .arguments = "KEY",
      .kind = Kind::Setting,
      .summary = "Remove a -define",
      .call_name = "undefine",
      .parse =
          [](Words words) {
            return set([key = words[0]](Settings& settings) { settings.files.defines.erase(key); });
          },
  });
}

}  // namespace pixwind::ops
