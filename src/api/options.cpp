#include "pixwind/options.h"

#include <algorithm>

#include "base/text.h"
#include "codecs/formats.h"
#include "ops/job/command.h"

namespace pixwind {
namespace {

std::vector<CallInfo> call_infos(const ops::Option& option) {
  std::vector<CallInfo> infos;
  for (const ops::Call& call : ops::calls_of(option)) {
    CallInfo& info = infos.emplace_back(CallInfo{ops::call_name_of(option)});
    for (const ops::Parameter& parameter : call.parameters) {
      const std::vector<std::string_view> choices = ops::choices_of(parameter, option);
      info.parameters.push_back({parameter.name,
                                 parameter.type,
                                 parameter.help,
                                 {choices.begin(), choices.end()},
                                 parameter.is_required,
                                 ops::default_of(parameter)});
    }
  }
  return infos;
}

OptionInfo info_of(const ops::Option& option) {
  const std::vector<std::string_view> arguments = split(option.arguments, " ");
  const std::vector<std::string_view> differences = split(option.differences, "\n");
  return {std::string(option.name),
          {arguments.begin(), arguments.end()},
          std::string(option.summary),
          option.details,
          {differences.begin(), differences.end()},
          {option.choices.begin(), option.choices.end()},
          option.kind == ops::Kind::Setting || option.kind == ops::Kind::Both,
          call_infos(option)};
}

FormatInfo info_of(const codecs::Format& format) {
  using Holds = codecs::Capabilities;
  constexpr std::pair<bool Holds::*, const char*> kKinds[] = {{&Holds::icc, "ICC"},
                                                              {&Holds::exif, "EXIF"},
                                                              {&Holds::xmp, "XMP"},
                                                              {&Holds::iptc, "IPTC"},
                                                              {&Holds::comment, "comment"},
                                                              {&Holds::texts, "texts"},
                                                              {&Holds::colour_tags, "colour tags"},
                                                              {&Holds::resolution, "resolution"}};
  const std::vector<std::string_view> words = split(format.words, " ");
  const std::vector<std::string_view> defines = split(format.defines, " ");
  FormatInfo info{.name = std::string(format.name),
                  .words = {words.begin(), words.end()},
                  .is_written = format.write != nullptr,
                  .holds_pages = format.holds.pages,
                  .id = format.id,
                  .mime_type = std::string(format.mime_type),
                  .reads = std::string(format.reads),
                  .writes = std::string(format.writes),
                  .defines = {defines.begin(), defines.end()}};
  for (const auto& [member, kind] : kKinds) {
    if (format.holds.*member) info.metadata.emplace_back(kind);
  }
  return info;
}

}  // namespace

std::vector<OptionInfo> list_options() {
  const ops::Options& options = ops::all_options();
  std::vector<OptionInfo> list(options.size());
  std::transform(options.begin(), options.end(), list.begin(),
                 [](const ops::Option& option) { return info_of(option); });
  return list;
}

std::vector<std::string> list_missing_options() {
  return ops::missing_options();
}

std::vector<FormatInfo> list_formats() {
  std::vector<FormatInfo> list;
  for (const codecs::Format* format : codecs::all_formats()) list.push_back(info_of(*format));
  return list;
}

OptionInfo describe_option(std::string_view name) {
  return info_of(ops::find_option(name));
}

bool looks_like_option(std::string_view word) {
  return ops::is_option(word);
}

}  // namespace pixwind
