#include "help.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "base/unsupported.h"
#include "catalogue.h"
#include "generate/completion.h"
#include "generate/documents.h"
#include "generate/format_table.h"
#include "generate/operations_header.h"
#include "pixwind/pixwind.h"

namespace pixwind::cli {
namespace {

constexpr std::string_view kIntroduction = R"(
Runs ImageMagick's photo operations on the CPU's vector units or on a GPU, with the same pixels
on both. Options apply from left to right, to every picture read so far.

  pixwind photo.jpg -resize 25% -unsharp 0x1 -quality 85 small.jpg
  pixwind --device opencl photo.jpg -blur 0x8 soft.png
)";

constexpr std::string_view kClosing = R"(
Exit status: 0 done, 1 failed, 2 bad usage; of compare, 0 equal, 1 different, 2 failed.
For details of an option: pixwind --help -resize
)";

std::string option_lines(const std::vector<OptionInfo>& options) {
  std::string text;
  for (const OptionInfo& option : options) {
    text += fmt::format("  {:<37} {}\n", synopsis(option), option.summary);
  }
  return text;
}

std::string overview() {
  std::string text =
      "Usage: pixwind [--device DEVICE] [--threads N] [--explain[=json]] INPUT... OPTIONS... "
      "OUTPUT\n";
  for (const Verb& verb : kVerbs) {
    text += fmt::format("       pixwind {} {}\n", verb.name, verb.arguments);
  }
  text += kIntroduction;
  for (const Section& section : sections()) {
    text += fmt::format("\n{}:\n{}", section.title, option_lines(section.options));
  }
  return text + std::string(kClosing);
}

OptionInfo find_topic(const std::string& topic) {
  for (const OptionInfo& option : own_options()) {
    if (option.name == topic || option.name == "--" + topic || option.name == "-" + topic) {
      return option;
    }
  }
  const std::string name = looks_like_option(topic) ? topic : "-" + topic;
  for (const Section& section : sections()) {
    const auto found = std::ranges::find(section.options, name, &OptionInfo::name);
    if (found != section.options.end()) return *found;
  }
  return describe_option(name);
}

std::string option_help(const OptionInfo& option) {
  std::string text = fmt::format("{}\n\n{}.\n", synopsis(option), option.summary);
  if (!option.details.empty()) text += "\n" + option.details + "\n";
  if (!option.differences.empty()) text += "\nUnlike ImageMagick:\n";
  for (const std::string& difference : option.differences) text += difference + "\n";
  return wrapped(text);
}

// The general options that matter most to each verb.
constexpr std::pair<std::string_view, std::string_view> kRelatedOptions[] = {
    {"convert", "-resize -crop -rotate -annotate -quality -strip --device --explain --pipeline"},
    {"mogrify", "--recursive --skip-existing --json --pipeline --threads -monitor -verbose"},
    {"identify", "-format -verbose -ping +ping -precision --json"},
    {"compare", "-metric -fuzz -highlight-color -lowlight-color -precision"},
    {"composite", "-compose -gravity"},
    {"montage", "-label -font -pointsize -fill -background -bordercolor -mattecolor -gravity"},
    {"devices", "--json --calibrate"},
    {"serve", "--device --threads"}};

std::string verb_help(const Verb& verb) {
  std::vector<OptionInfo> options = verb_options(verb.name);
  for (const auto& [name, related] : kRelatedOptions) {
    if (name != verb.name) continue;
    for (const std::string_view option : split(related, " ")) {
      options.push_back(find_topic(std::string(option)));
    }
  }
  return fmt::format(
      "Usage: pixwind {0} {1}\n\n{2}.\n\n  pixwind {0} {3}\n\nOptions:\n{4}\n"
      "pixwind --help lists all options, and pixwind --help OPTION has the details of one.\n",
      verb.name, verb.arguments, verb.summary, verb.example, option_lines(options));
}

// In ImageMagick's columns, where programs look for "WEBP* rw".
std::string format_list() {
  std::vector<std::pair<std::string, FormatInfo>> words;
  for (const FormatInfo& format : list_formats()) {
    for (const std::string& word : format.words) words.emplace_back(in_capitals(word), format);
  }
  std::ranges::sort(words, {}, [](const auto& entry) { return entry.first; });
  std::string text = "   Format  Mode  Description\n" + std::string(79, '-') + "\n";
  for (const auto& [word, format] : words) {
    text += fmt::format("{:>9}* r{}{}   {}\n", word, format.is_written ? 'w' : '-',
                        format.holds_pages ? '+' : '-', format.name);
  }
  return text + "\n* native\nr read\nw written\n+ holds several pictures\n";
}

}  // namespace

std::string help_text(const std::string& topic) {
  if (topic.empty()) return overview();
  if (topic == "markdown") return options_page();
  if (topic == "format-table") return format_table_page();
  if (topic == "imagemagick") return imagemagick_page();
  if (topic == "operations.h") return operations_header();
  if (topic == "man") return manual_page();
  if (topic == "bash") return bash_completion();
  if (topic == "zsh") return zsh_completion();
  if (topic == "fish") return fish_completion();
  for (const Verb& verb : kVerbs) {
    if (topic == verb.name) return verb_help(verb);
  }
  return option_help(find_topic(topic));
}

std::string list_text(const std::string& name) {
  if (equal_ignoring_case(name, "format")) return format_list();
  if (equal_ignoring_case(name, "font")) return describe_fonts();
  if (equal_ignoring_case(name, "resource")) return describe_limits();
  if (equal_ignoring_case(name, "policy")) return describe_policy();
  std::string known = "format, font, resource, policy";
  for (const OptionInfo& option : list_options()) {
    if (option.choices.empty()) continue;
    known += ", " + option.name.substr(1);
    if (!equal_ignoring_case(name, option.name.substr(1))) continue;
    std::string text;
    for (const std::string& choice : option.choices) text += choice + "\n";
    return text;
  }
  fail_unsupported(ErrorCode::Usage, "-list {}: expected one of {}", quoted_text(name), known);
}

// Programs take the first number for ImageMagick's version, and choose their options by it.
std::string magick_version_text() {
  return fmt::format(
      "Version: ImageMagick 7.1.2-24 Q16-HDRI compatible\n"
      "This is pixwind {}, a separate program that takes ImageMagick's options.\n"
      "Features: HDRI OpenCL\n"
      "Delegates (built-in): fontconfig freetype raqm jpeg lcms png tiff webp zlib\n",
      version());
}

}  // namespace pixwind::cli
