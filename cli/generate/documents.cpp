#include "generate/documents.h"

#include <fmt/core.h>

#include "base/text.h"
#include "catalogue.h"
#include "pixwind/pixwind.h"

namespace pixwind::cli {
namespace {

constexpr std::string_view kMovingIntroduction = R"(# Moving from ImageMagick

Change `magick` or `convert` to `pixwind`, and put `pixwind` before `mogrify`, `identify`, `compare`,
`composite` and `montage`. For programs that call ImageMagick themselves, put the links first on their path:

    PATH=$PWD/build/links:$PATH ruby make_thumbnails.rb

Pixels are within one level of ImageMagick 7 Q16-HDRI's. Version 6's order, with operators before
the input, is accepted too. Through the links, a command that needs what pixwind lacks is
[handed to ImageMagick](command-line.md#what-pixwind-lacks). Otherwise it fails by name, before any work.

`make docs` writes this page from the options' declarations. [options.md](options.md) has each
option's arguments, and [command-line.md](command-line.md) the forms of the command.

## Differences

Those of files and formats are in [formats.md](formats.md#differences-from-imagemagick).

| Where | In pixwind |
| --- | --- |
| Any error | No output is written, where ImageMagick may carry on. Bad usage exits with 2. |
| Inputs | Besides files there are [those that are made](command-line.md#names). URLs, `pango:` and built-in pictures such as `rose:` are refused. |
| `identify` | The header alone is read, so damage further on goes unnoticed unless it is told `+ping`. |
| `mogrify` | An option after the last file is an error, where ImageMagick ignores it. |
| `mogrify` | Two files that would be written to one name are an error, before anything is written. |
| `composite` | An operator between the two files changes only the first. |
)";

constexpr std::string_view kManualDescription = R"(.SH DESCRIPTION
pixwind runs ImageMagick's photo operations on the CPU's vector units or on an OpenCL device, with
the same pixels on each. Options apply from left to right: an operator changes the pictures read so
far, and a setting holds for what follows it. An output appears whole or not at all.
.PP
Called through a link that is named after a verb, pixwind takes that verb.
)";

constexpr std::string_view kManualClosing = R"(.SH ENVIRONMENT
.TP
.B PIXWIND_DEVICE
The default of \-\-device.
.TP
.B PIXWIND_THREADS
The default of \-\-threads.
.TP
.B PIXWIND_FALLBACK
The ImageMagick that gets the commands which pixwind cannot run, or off. Through a link, the default
is the next one on PATH.
.TP
.B PIXWIND_POLICY
The policy.xml to obey, or off. Through a link, the default is those that ImageMagick would find.
.TP
.B PIXWIND_CACHE_DIR
The folder for compiled kernels and measured rates, in place of pixwind in the XDG cache folder.
.SH EXIT STATUS
0 when done, 1 on failure, 2 for bad usage. compare gives 0 for equal pictures, 1 for different
ones, and 2 on any failure.
.SH EXAMPLES
.nf
pixwind photo.jpg \-resize 25% \-unsharp 0x1 \-quality 85 small.jpg
pixwind mogrify \-path thumbs \-thumbnail 200x200 *.jpg
pixwind identify \-format \(aq%m %w %h\en\(aq photo.jpg
.fi
)";

// For a cell of a table, in which | and < would be markup.
std::string cell_text(std::string_view text) {
  std::string cell;
  for (const char c : text) {
    if (std::string_view("|<*\\").find(c) != std::string_view::npos) cell += '\\';
    cell += c;
  }
  return cell;
}

std::string roff_text(std::string_view text) {
  std::string roff;
  for (const char c : text) {
    if (c == '.' && (roff.empty() || roff.back() == '\n')) roff += "\\&";
    roff += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  }
  return roff;
}

// Indented lines are tables, and keep their columns. Other text is filled.
std::string roff_paragraphs(std::string_view text) {
  std::string roff = ".IP\n";
  bool in_table = false;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with(' ') != in_table) roff += (in_table = !in_table) ? ".nf\n" : ".fi\n";
    roff += roff_text(line) + "\n";
  }
  return in_table ? roff + ".fi\n" : roff;
}

}  // namespace

std::string options_page() {
  std::string text =
      "# Options\n\n"
      "`make docs` writes this page from the options' declarations, which `pixwind --help` shows "
      "too.\n"
      "Operators change the pictures read so far. Settings hold for what follows them.\n"
      "[imagemagick.md](imagemagick.md) lists where they differ from ImageMagick's.\n";
  for (const Section& section : sections()) {
    text += fmt::format("\n## {}\n", section.title);
    for (const OptionInfo& option : section.options) {
      text += fmt::format("\n### `{}`\n\n{}.\n", synopsis(option), option.summary);
      if (!option.details.empty()) {
        text += fmt::format("\n```text\n{}\n```\n", wrapped(option.details));
      }
    }
  }
  return text;
}

std::string imagemagick_page() {
  std::string text(kMovingIntroduction);
  const std::vector<OptionInfo> options = list_options();
  for (const OptionInfo& option : options) {
    for (const std::string& difference : option.differences) {
      text += fmt::format("| `{}` | {} |\n", option.name, cell_text(difference));
    }
  }
  std::string missing;
  for (const std::string& name : list_missing_options()) {
    missing += fmt::format("{}`{}`", missing.empty() ? "" : ", ", name);
  }
  text += "\n## Options that pixwind lacks\n\n" +
          wrapped("Any that [options.md](options.md) does not list, among them " + missing + ".\n");
  return text;
}

std::string manual_page() {
  std::string text = fmt::format(
      ".TH PIXWIND 1 \"\" \"pixwind {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\npixwind \\- resize, filter and convert pictures, with ImageMagick's options\n"
      ".SH SYNOPSIS\n.B pixwind\n[VERB] INPUT... OPTIONS... OUTPUT\n",
      version());
  text += std::string(kManualDescription) + ".SH VERBS\n";
  for (const Verb& verb : kVerbs) {
    text += fmt::format(".TP\n\\fB{}\\fR {}\n{}.\n", verb.name, roff_text(verb.arguments),
                        roff_text(verb.summary));
  }
  for (const Section& section : sections()) {
    text += fmt::format(".SH {}\n", in_capitals(section.title));
    for (const OptionInfo& option : section.options) {
      text += fmt::format(".TP\n\\fB{}\\fR{}\n{}.\n", roff_text(option.name),
                          roff_text(synopsis(option).substr(option.name.size())),
                          roff_text(option.summary));
      if (!option.details.empty()) text += roff_paragraphs(option.details);
      if (!option.differences.empty()) text += ".IP\nUnlike ImageMagick:\n";
      for (const std::string& difference : option.differences) text += roff_text(difference) + "\n";
    }
  }
  return text + std::string(kManualClosing);
}

}  // namespace pixwind::cli
