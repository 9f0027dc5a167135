#include "verbose.h"

#include <fmt/core.h>

#include <cmath>
#include <ctime>
#include <map>
#include <optional>

#include "base/text.h"
#include "console.h"
#include "pixwind/pixwind.h"
#include "platform/file.h"

namespace pixwind::cli {
namespace {

bool is_regular_file(const std::string& path) {
  const std::optional<io::FileStatus> status = io::status_of(path);
  return status && status->kind == io::FileStatus::Kind::Regular;
}

// Whether an input can be read again: with or without its prefix and its pages, it names a file.
bool names_file(const std::string& input) {
  const std::string unpaged = input.substr(0, input.rfind('['));
  return is_regular_file(input) || is_regular_file(unpaged) ||
         is_regular_file(unpaged.substr(unpaged.find(':') + 1));
}

// Some formats, such as raw samples, do not say what they hold.
std::optional<Description> first_picture_of(const std::string& name) {
  std::optional<Description> first;
  const std::string page = is_regular_file(name) ? name + "[0]" : name;
  if (names_file(name)) attempt([&] { first = Pipeline().read(page).describe().at(0); });
  return first;
}

// The size of a drawing depends on the command's -density.
bool has_own_size(const Description& picture) {
  return picture.format != "PDF" && picture.format != "SVG";
}

// ImageMagick names a type only where its reader sets one.
bool sets_type(const std::string& format) {
  return format == "PNG" || format == "TIFF";
}

std::string type_word(const Description& picture, bool has_palette) {
  const char* type = picture.colour_space.ends_with("Gray") ? "Grayscale"
                     : picture.colour_space == "CMYK"       ? "ColorSeparation"
                     : has_palette                          ? "Palette"
                                                            : "TrueColor";
  return fmt::format("{}{} ", type, picture.has_alpha ? "Alpha" : "");
}

}  // namespace

std::string lines_of_input(const std::string& input) {
  const std::optional<Description> first = first_picture_of(input);
  std::string lines;
  if (!first || !has_own_size(*first)) return lines;
  attempt([&] {
    const std::string plain = Pipeline().read(input).identify();
    for (const std::string_view line : split(plain, "\n")) {
      if (line.empty()) continue;
      const std::size_t after_depth = line.rfind("-bit ") + 5;
      const std::string_view rest = line.substr(after_depth);
      const bool lacks_type =
          sets_type(first->format) && rest.starts_with(first->colour_space + " ");
      const bool counts_colours = rest.find("c ") != std::string_view::npos;
      lines += fmt::format("{}{}{}\n", line.substr(0, after_depth),
                           lacks_type ? type_word(*first, counts_colours) : "", rest);
    }
  });
  return lines;
}

std::string lines_of(const Conversion& conversion) {
  const std::vector<std::string>& inputs = conversion.inputs;
  // One input may give thousands of outputs, and describing a PDF starts a program.
  std::map<std::string, std::optional<Description>> described;
  const auto description_of = [&](const std::string& name) -> const std::optional<Description>& {
    const auto [entry, is_new] = described.try_emplace(name);
    if (is_new) entry->second = first_picture_of(name);
    return entry->second;
  };
  std::string lines;
  for (std::size_t i = 0; i < conversion.outputs.size(); ++i) {
    const std::string& path = conversion.outputs[i];
    if (!is_regular_file(path)) continue;
    // Where several inputs gave another number of outputs, no one of them is the source.
    const bool is_paired = inputs.size() == conversion.outputs.size();
    const bool is_first = inputs.size() == 1 || conversion.outputs.size() == 1;
    const std::string& input = is_paired ? inputs[i] : is_first ? inputs[0] : path;
    const std::optional<Description>& source = description_of(input);
    if (input != path) lines += io::printable(input) + "=>";
    lines += io::printable(path);
    if (const std::optional<Description>& made = description_of(path)) {
      lines += fmt::format(" {} ", source.value_or(*made).format);
      if (source && has_own_size(*source) &&
          (source->width != made->width || source->height != made->height))
        lines += fmt::format("{}x{}=>", source->width, source->height);
      lines += fmt::format("{}x{} ", made->width, made->height);
      const Canvas& page = made->page;
      if (!conversion.is_comparison)
        lines += fmt::format("{}x{}{:+}{:+} ", page.width, page.height, page.x, page.y);
      const bool has_type = source && sets_type(source->format) && !conversion.is_comparison;
      lines += fmt::format("{}-bit {}{}", made->depth,
                           has_type ? type_word(*made, made->depth < 8) : "", made->colour_space);
    }
    lines += fmt::format(
        " {}B {:.3f}u {}:{:06.3f}\n", io::status_of(path).value_or(io::FileStatus{}).size,
        static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
        static_cast<int>(conversion.seconds / 60), std::fmod(conversion.seconds, 60));
  }
  return lines;
}

}  // namespace pixwind::cli
