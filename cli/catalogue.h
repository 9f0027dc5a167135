#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pixwind/options.h"

/// The verbs and options, as the parser, the help, the pages and the completions all see them.
namespace pixwind::cli {

struct Verb {
  std::string_view name;
  std::string_view arguments;
  std::string_view summary;
  std::string_view example;
};

constexpr Verb kVerbs[] = {
    {"convert", "INPUT... OPTIONS... OUTPUT", "Convert pictures; the default",
     "photo.jpg -resize 25% -quality 85 small.jpg"},
    {"mogrify", "[-path FOLDER] [-format EXTENSION] OPTIONS... FILE...",
     "Convert each file by itself, in place unless -path or -format gives another name",
     "-path thumbs -format webp -thumbnail 200x200 *.jpg"},
    {"identify", "[-format TEXT | -verbose | --json] FILE...", "Describe pictures",
     "-format '%f %wx%h\\n' *.png"},
    {"compare", "[-metric METRIC] FIRST SECOND OUTPUT",
     "Measure how two pictures differ, and draw where",
     "-metric AE -fuzz 2% before.png after.png changes.png"},
    {"composite", "[-geometry +X+Y] [-dissolve PERCENT] TOP BELOW [MASK] OUTPUT",
     "Lay the first picture on the second",
     "-gravity SouthEast -geometry +10+10 logo.png photo.jpg marked.jpg"},
    {"montage", "[-label TEXT] INPUT... [-tile COLUMNSxROWS] [-geometry WxH+X+Y] OUTPUT",
     "Arrange pictures on a contact sheet",
     "-label %f *.jpg -tile 5x -geometry 200x200+4+4 sheet.jpg"},
    {"devices", "[--json] [--calibrate]", "List the CPU and the OpenCL devices", "--json"},
    {"serve", "[--device DEVICE]", "Hold a GPU open, so that other commands need not start it",
     "--device opencl:0"},
};

/// Those of them that ImageMagick does not have.
constexpr std::string_view kOwnVerbs[] = {"devices", "serve"};

/// ImageMagick's other programs, which only the hand-over serves.
constexpr std::string_view kMissingTools[] = {"animate", "conjure", "display", "import", "stream"};

/// `word` if it is the name of one of ImageMagick's tools, else "".
std::string_view magick_verb(std::string_view word);

/// The one-dash options that only this verb takes, or that mean something else there.
std::vector<OptionInfo> verb_options(std::string_view verb);

struct Section {
  std::string title;
  std::vector<OptionInfo> options;
};

/// The operators, the settings, own_options(), and verb_options().
std::vector<Section> sections();

/// Those that the command takes, and a Pipeline does not.
std::vector<OptionInfo> own_options();

/// "-blur RADIUSxSIGMA"
std::string synopsis(const OptionInfo& option);

std::string in_capitals(std::string_view text);

/// Breaks lines that are too long for a terminal at blanks.
std::string wrapped(std::string text, std::size_t columns = 100);

}  // namespace pixwind::cli
