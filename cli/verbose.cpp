#include "verbose.h"

#include <fmt/core.h>

#include <cmath>
#include <ctime>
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

// Some formats, such as raw samples, do not say what they hold.
std::optional<Description> first_picture_of(const std::string& path) {
  std::optional<Description> first;
  if (is_regular_file(path))
    attempt([&] { first = Pipeline().read(path + "[0]").describe().at(0); });
  return first;
}

// ImageMagick names a type only where its reader sets one.
std::string type_word(const Description& picture) {
  if (picture.format != "PNG" && picture.format != "TIFF") return "";
  const bool is_gray = picture.colour_space.ends_with("Gray");
  const char* type = is_gray                          ? "Grayscale"
                     : picture.colour_space == "CMYK" ? "ColorSeparation"
                     : picture.depth < 8              ? "Palette"
                                                      : "TrueColor";
  return fmt::format("{}{} ", type, picture.has_alpha ? "Alpha" : "");
}

}  // namespace

std::string lines_of_input(const std::string& path) {
  const std::optional<Description> first = first_picture_of(path);
  std::string lines;
  if (!first) return lines;
  attempt([&] {
    const std::string plain = Pipeline().read(path).identify();
    for (const std::string_view line : split(plain, "\n")) {
      if (line.empty()) continue;
      const std::size_t after_depth = line.rfind("-bit ") + 5;
      lines += fmt::format("{}{}{}\n", line.substr(0, after_depth), type_word(*first),
                           line.substr(after_depth));
    }
  });
  return lines;
}

std::string lines_of(const Conversion& conversion) {
  if (conversion.outputs.empty()) return "";
  const std::optional<Description> source = first_picture_of(conversion.input);
  // The size of a drawing depends on the command's -density.
  const bool has_own_size = source && source->format != "PDF" && source->format != "SVG";
  std::string lines;
  for (const std::string& path : conversion.outputs) {
    if (!is_regular_file(path)) continue;
    if (conversion.input != path) lines += io::printable(conversion.input) + "=>";
    lines += io::printable(path);
    if (const std::optional<Description> made = first_picture_of(path)) {
      lines += fmt::format(" {} ", source.value_or(*made).format);
      if (has_own_size && (source->width != made->width || source->height != made->height))
        lines += fmt::format("{}x{}=>", source->width, source->height);
      lines += fmt::format("{}x{} ", made->width, made->height);
      const Canvas& page = made->page;
      if (!conversion.is_comparison)
        lines += fmt::format("{}x{}{:+}{:+} ", page.width, page.height, page.x, page.y);
      Description typed = *made;
      typed.format = source && !conversion.is_comparison ? source->format : "";
      lines += fmt::format("{}-bit {}{}", made->depth, type_word(typed), made->colour_space);
    }
    lines += fmt::format(
        " {}B {:.3f}u {}:{:06.3f}\n", io::status_of(path).value_or(io::FileStatus{}).size,
        static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
        static_cast<int>(conversion.seconds / 60), std::fmod(conversion.seconds, 60));
  }
  return lines;
}

}  // namespace pixwind::cli
