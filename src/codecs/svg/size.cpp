#include <pugixml.hpp>

#include "base/text.h"
#include "codecs/svg/format.h"

namespace pixwind::codecs {
namespace {

/// In CSS pixels: 0 for one that is missing or a percentage, and nothing for one that is not known.
std::optional<double> svg_length(std::string_view text) {
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"", 1},    {"px", 1},         {"in", 96},        {"pt", 96 / 72.0},
      {"pc", 16}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"%", 0}};
  text = trim(text);
  if (text.empty() || text == "auto") return 0;
  const std::optional<double> number = take_number(text);
  for (const auto& [unit, pixels] : kUnits) {
    if (number && *number > 0 && text == unit) return *number * pixels;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::array<double, 2>> svg_size(ByteSpan document) {
  pugi::xml_document tree;
  if (!tree.load_buffer(document.data(), document.size())) return std::nullopt;
  const pugi::xml_node root = tree.document_element();
  const std::optional<double> width = svg_length(root.attribute("width").value());
  const std::optional<double> height = svg_length(root.attribute("height").value());
  if (!width || !height) return std::nullopt;
  if (*width > 0 && *height > 0) return std::array{*width, *height};

  const std::vector<std::string_view> box = split(root.attribute("viewBox").value(), ", \t\r\n");
  if (box.size() != 4) return std::nullopt;
  const double box_width = to_number(box[2]).value_or(0);
  const double box_height = to_number(box[3]).value_or(0);
  if (box_width <= 0 || box_height <= 0) return std::nullopt;
  const double scale = *width > 0 ? *width / box_width : *height > 0 ? *height / box_height : 1;
  return std::array{box_width * scale, box_height * scale};
}

}  // namespace pixwind::codecs
