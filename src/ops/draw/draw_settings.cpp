#include "ops/draw/draw_settings.h"

#include "base/text.h"

namespace pixwind::ops {
namespace draw {
namespace {

struct NamedNumber {
  std::string_view name;
  int value;
};

constexpr NamedNumber kWeights[] = {
    {"Thin", 100},      {"ExtraLight", 200}, {"UltraLight", 200}, {"Light", 300},
    {"Lighter", 300},   {"Normal", 400},     {"Regular", 400},    {"Medium", 500},
    {"DemiBold", 600},  {"SemiBold", 600},   {"Bold", 700},       {"Bolder", 800},
    {"ExtraBold", 800}, {"UltraBold", 800},  {"Heavy", 900},      {"Black", 900}};

constexpr NamedNumber kStretches[] = {
    {"UltraCondensed", 50}, {"ExtraCondensed", 63}, {"Condensed", 75},     {"SemiCondensed", 87},
    {"Normal", 100},        {"Any", 100},           {"SemiExpanded", 113}, {"Expanded", 125},
    {"ExtraExpanded", 150}, {"UltraExpanded", 200}};

}  // namespace

int parse_weight(std::string_view text) {
  return to_number(text) ? parse_integer(text, 1, 1000)
                         : parse_choice(text, kWeights, "weight").value;
}

FontRequest::Slant parse_slant(std::string_view text) {
  constexpr std::array<std::string_view, 4> kNames{"Normal", "Italic", "Oblique", "Any"};
  return static_cast<FontRequest::Slant>(parse_keyword(text, kNames, "style") % 3);
}

int parse_stretch(std::string_view text) {
  return parse_choice(text, kStretches, "stretch").value;
}

Direction parse_direction(std::string_view text) {
  constexpr std::array<std::string_view, 3> kNames{"Undefined", "right-to-left", "left-to-right"};
  return static_cast<Direction>(parse_keyword(text, kNames, "direction"));
}

}  // namespace draw

const DrawSettings& drawing_of(const Settings& settings) {
  static const DrawSettings defaults;
  return settings.drawing ? *settings.drawing : defaults;
}

DrawSettings& change_drawing(Settings& settings) {
  const auto own = std::make_shared<DrawSettings>(drawing_of(settings));
  settings.drawing = own;
  return *own;
}

}  // namespace pixwind::ops
