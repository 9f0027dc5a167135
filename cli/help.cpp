#include "help.h"

#include <fmt/core.h>

#include "pixwind/options.h"

namespace pixwind::cli {
namespace {

constexpr std::string_view kIntroduction =
    R"(Usage: pixwind [--device DEVICE] [--threads N] [--explain[=json]] INPUT... OPTIONS... OUTPUT
       pixwind devices [--json]
       pixwind --help [OPTION]

Runs ImageMagick's photo operations on the CPU's vector units or on a GPU, with the same pixels
on both. Options apply from left to right, to every picture read so far.

  pixwind photo.jpg -resize 25% -unsharp 0x1 -quality 85 small.jpg
  pixwind --device opencl photo.jpg -blur 0x8 soft.png
)";

constexpr std::string_view kClosing = R"(
Exit status: 0 done, 1 failed, 2 bad usage. For details of an option: pixwind --help -resize
)";

std::vector<OptionInfo> own_options() {
  return {
      {"--device",
       {"DEVICE"},
       "Run on auto, cpu, opencl or opencl:N",
       "opencl is the best OpenCL device; `pixwind devices` lists them. A device that is named is\n"
       "used, or the command fails. auto, the default, takes the CPU. PIXWIND_DEVICE sets another "
       "default.\n"
       "For checking results there are also reference, and cpu:avx512, cpu:avx2, cpu:neon and "
       "cpu:scalar."},
      {"--threads",
       {"N"},
       "Compute on N threads",
       "The default is PIXWIND_THREADS, else every core that the process may use. With more than "
       "one,\n"
       "decoding and encoding each get a thread besides."},
      {"--explain",
       {},
       "Say on stderr what ran where, and for how long",
       "--explain=json says it as JSON."},
      {"--help", {"[OPTION]"}, "Show the options, or the details of one", ""},
      {"--version", {}, "Show the version", ""},
  };
}

std::string synopsis(const OptionInfo& option) {
  std::string text = option.name;
  for (const std::string& argument : option.arguments) text += " " + argument;
  return text;
}

// Breaks lines that are too long for a terminal at blanks.
std::string wrapped(std::string text) {
  constexpr std::size_t kColumns = 100;
  std::size_t line = 0;
  std::size_t blank = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') line = i + 1;
    if (text[i] == ' ') blank = i;
    if (i >= line + kColumns && blank > line) {
      text[blank] = '\n';
      line = blank + 1;
    }
  }
  return text;
}

struct Section {
  std::string_view title;
  std::vector<OptionInfo> options;
};

std::vector<Section> sections() {
  std::vector<Section> all{
      {"Operators", {}}, {"Settings", {}}, {"pixwind's own options", own_options()}};
  for (const OptionInfo& option : list_options())
    all[option.is_setting ? 1 : 0].options.push_back(option);
  return all;
}

std::string overview() {
  std::string text(kIntroduction);
  for (const Section& section : sections()) {
    text += fmt::format("\n{}:\n", section.title);
    for (const OptionInfo& option : section.options) {
      text += fmt::format("  {:<37} {}\n", synopsis(option), option.summary);
    }
  }
  return text + std::string(kClosing);
}

std::string markdown() {
  std::string text =
      "# Options\n\n"
      "`make docs` writes this page from the options' declarations, which `pixwind --help` shows "
      "too.\n"
      "Operators change the pictures read so far. Settings hold for what follows them.\n";
  for (const Section& section : sections()) {
    text += fmt::format("\n## {}\n", section.title);
    for (const OptionInfo& option : section.options) {
      text += fmt::format("\n### `{}`\n\n{}.\n", synopsis(option), option.summary);
      if (!option.details.empty())
        text += fmt::format("\n```text\n{}\n```\n", wrapped(option.details));
    }
  }
  return text;
}

OptionInfo find_topic(const std::string& topic) {
  for (const OptionInfo& option : own_options()) {
    if (option.name == topic || option.name == "--" + topic) return option;
  }
  return describe_option(looks_like_option(topic) ? topic : "-" + topic);
}

}  // namespace

std::string help_text(const std::string& topic) {
  if (topic.empty()) return overview();
  if (topic == "markdown") return markdown();
  const OptionInfo option = find_topic(topic);
  return fmt::format("{}\n\n{}.\n{}", synopsis(option), option.summary,
                     option.details.empty() ? "" : "\n" + wrapped(option.details) + "\n");
}

}  // namespace pixwind::cli
