#include "ops/draw/fonts.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "ops/draw/libraries.h"
#include "ops/job/site_files.h"
#include "platform/descriptor.h"

namespace pixwind::ops::draw {
namespace {

constexpr const char* kDefaultFont = "Helvetica";

using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;

std::string text_of(const FcPattern* font, const char* property) {
  FcChar8* text = nullptr;
  fontconfig().FcPatternGetString(font, property, 0, &text);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

int number_of(const FcPattern* font, const char* property) {
  int number = 0;
  fontconfig().FcPatternGetInteger(font, property, 0, &number);
  return number;
}

FontFile file_of(const FcPattern* font) {
  return {text_of(font, FC_FILE), number_of(font, FC_INDEX)};
}

std::span<FcPattern* const> installed_fonts() {
  const FcFontSet* fonts = fontconfig().FcConfigGetFonts(nullptr, FcSetSystem);
  if (fonts == nullptr) return {};
  return {fonts->fonts, static_cast<std::size_t>(fonts->nfont)};
}

// ImageMagick names a font by its full name, with hyphens for the blanks.
std::string listed_name(const FcPattern* font) {
  std::string name = text_of(font, FC_FULLNAME);
  if (name.empty()) name = text_of(font, FC_FAMILY) + " " + text_of(font, FC_STYLE);
  std::ranges::replace(name, ' ', '-');
  return name;
}

std::string squeezed(std::string_view name) {
  std::string letters = to_lower(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-'; });
  return letters;
}

// "Helvetica-Narrow-BoldOblique" is a family, and then words for the style.
FontRequest with_style_of_name(FontRequest request) {
  const std::vector<std::string_view> words = split(request.name, "- ");
  std::size_t count = words.size();
  for (; count > 1; --count) {
    std::string word = to_lower(words[count - 1]);
    const auto take = [&](std::string_view part) {
      const std::size_t at = word.find(part);
      if (at != std::string::npos) word.erase(at, part.size());
      return at != std::string::npos;
    };
    FontRequest styled = request;
    if (take("italic") || take("oblique")) styled.slant = FontRequest::Slant::Italic;
    if (take("narrow") || take("condensed")) styled.width_percent = 75;
    if (take("semibold") || take("demi")) styled.weight = 600;
    if (take("bold")) styled.weight = 700;
    if (take("light")) styled.weight = 300;
    if (!word.empty() && word != "roman" && word != "regular" && word != "book") break;
    request = styled;
  }
  request.family = join(std::span(words).first(count), " ");
  return request;
}

Pattern best_match(const FontRequest& request, std::optional<char32_t> character) {
  const Fontconfig& api = fontconfig();
  const Pattern wanted(api.FcPatternCreate(), api.FcPatternDestroy);
  const std::string families = request.family.empty() ? kDefaultFont : request.family;
  for (const std::string_view listed : split(families, ",'\"")) {
    const std::string family(trim(listed));
    api.FcPatternAddString(wanted.get(), FC_FAMILY,
                           reinterpret_cast<const FcChar8*>(family.c_str()));
  }
  constexpr std::array kSlants{FC_SLANT_ROMAN, FC_SLANT_ITALIC, FC_SLANT_OBLIQUE};
  api.FcPatternAddInteger(wanted.get(), FC_SLANT, kSlants[static_cast<int>(request.slant)]);
  api.FcPatternAddInteger(wanted.get(), FC_WEIGHT, api.FcWeightFromOpenType(request.weight));
  api.FcPatternAddInteger(wanted.get(), FC_WIDTH, request.width_percent);
  api.FcPatternAddBool(wanted.get(), FC_SCALABLE, FcTrue);
  api.FcPatternAddBool(wanted.get(), FC_COLOR, FcFalse);
  if (character) {
    const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> set(api.FcCharSetCreate(),
                                                               api.FcCharSetDestroy);
    api.FcCharSetAddChar(set.get(), *character);
    api.FcPatternAddCharSet(wanted.get(), FC_CHARSET, set.get());
  }
  api.FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  api.FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultMatch;
  Pattern match(api.FcFontMatch(nullptr, wanted.get(), &result), api.FcPatternDestroy);
  if (!match) fail(ErrorCode::Io, "no font is installed; give -font the name of a font's file");
  return match;
}

// Fontconfig binds the family strongly if it is the one asked for, or has the same metrics.
bool is_family_asked_for(const FcPattern* match, const std::string& family) {
  constexpr std::array<std::string_view, 5> kGeneric{"sans", "sansserif", "serif", "mono",
                                                     "monospace"};
  FcValue value;
  FcValueBinding binding = FcValueBindingWeak;
  fontconfig().FcPatternGetWithBinding(match, FC_FAMILY, 0, &value, &binding);
  return binding != FcValueBindingWeak || std::ranges::count(kGeneric, squeezed(family)) > 0;
}

}  // namespace

FontFile find_font(const FontRequest& request, const Settings& settings) {
  const std::string path = request.name.substr(request.name.starts_with('@') ? 1 : 0);
  if (path.find('/') != std::string::npos || io::exists(path)) {
    check_path_policy(path, Access::Read);
    if (io::exists(path)) return {path};
    settings.files.warn(fmt::format("{}: there is no such font file, so the default font is used",
                                    io::printable(path)));
    return find_font({}, settings);
  }
  const bool is_default = request.family.empty() && request.weight == FontRequest().weight &&
                          request.slant == FontRequest::Slant::Normal;
  if (!request.name.empty() || is_default) {
    if (auto listed = site_font(request.name.empty() ? kDefaultFont : request.name))
      return {*listed};
  }
  if (const std::string name = squeezed(request.name); !name.empty()) {
    for (const FcPattern* font : installed_fonts()) {
      if (name == squeezed(listed_name(font)) ||
          name == squeezed(text_of(font, FC_POSTSCRIPT_NAME))) {
        return file_of(font);
      }
    }
  }
  const FontRequest styled = request.name.empty() ? request : with_style_of_name(request);
  const Pattern match = best_match(styled, std::nullopt);
  if (!styled.family.empty() && !is_family_asked_for(match.get(), styled.family)) {
    settings.files.warn(
        fmt::format("the font {} is not installed, so {} is used",
                    quoted_text(request.name.empty() ? request.family : request.name),
                    listed_name(match.get())));
  }
  return file_of(match.get());
}

FontFile find_font_with(char32_t character, const FontRequest& request) {
  return file_of(
      best_match(request.name.empty() ? request : with_style_of_name(request), character).get());
}

std::string font_list() {
  std::map<std::string, std::string> entries;
  for (const FcPattern* font : installed_fonts()) {
    const int slant = number_of(font, FC_SLANT);
    const int width = number_of(font, FC_WIDTH);
    entries[listed_name(font)] = fmt::format(
        "    family: {}\n    style: {}\n    stretch: {}\n    weight: {}\n    glyphs: {}\n",
        text_of(font, FC_FAMILY),
        slant == FC_SLANT_ROMAN    ? "Normal"
        : slant == FC_SLANT_ITALIC ? "Italic"
                                   : "Oblique",
        width == FC_WIDTH_NORMAL  ? "Normal"
        : width < FC_WIDTH_NORMAL ? "Condensed"
                                  : "Expanded",
        fontconfig().FcWeightToOpenType(number_of(font, FC_WEIGHT)), text_of(font, FC_FILE));
  }
  std::string text = "\nPath: System Fonts\n";
  for (const auto& [name, entry] : entries) text += fmt::format("  Font: {}\n{}", name, entry);
  return text;
}

}  // namespace pixwind::ops::draw
