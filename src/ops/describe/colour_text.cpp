#include "ops/describe/colour_text.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text.h"

namespace pixwind::ops {
namespace {

// The names that ImageMagick prints in lower case for colours that are common in practice.
std::string common_name(const Colour& colour) {
  if (colour.alpha == 0 && colour.is_gray() && colour.red == 0) return "none";
  if (!colour.is_opaque()) return "";
  static const auto kNamed = [] {
    std::vector<std::pair<std::string, Colour>> named;
    for (const std::string_view name : split("black white red lime blue cyan magenta yellow green "
                                             "navy teal olive purple maroon silver orange",
                                             " ")) {
      named.emplace_back(name, parse_colour(name));
    }
    for (int percent = 1; percent < 100; ++percent) {
      const std::string name = fmt::format("grey{}", percent);
      named.emplace_back(name, parse_colour(name));
    }
    return named;
  }();
  for (const auto& [name, known] : kNamed) {
    if (known.red == colour.red && known.green == colour.green && known.blue == colour.blue)
      return name;
  }
  return "";
}

}  // namespace

ColourWriter::ColourWriter(const Subject& subject)
    : layout_(subject.picture.layout()), precision_(subject.settings.precision) {
  const Description description = describe(subject);
  // What was CMYK or Lab in the file has been converted.
  const bool was_converted = subject.picture.in_stored_space &&
                             subject.picture.metadata.origin.colour_space > ColourSpace::Gray;
  space_ = layout_.channels < 3 ? "gray"
           : was_converted      ? "srgb"
                                : to_lower(description.colour_space);
  if (layout_.has_alpha()) space_ += 'a';
  is_deep_ = description.depth > 8;
}

std::vector<double> ColourWriter::samples_of(const Colour& colour) const {
  std::vector samples{colour.red, colour.green, colour.blue};
  samples.resize(layout_.colour_channels());
  if (layout_.has_alpha()) samples.push_back(colour.alpha);
  return samples;
}

int ColourWriter::whole(double level) const {
  return is_deep_ ? to_sixteen_bits(level) : (to_sixteen_bits(level) + 128) / 257;
}

std::string ColourWriter::function(const Colour& colour) const {
  const std::vector<double> samples = samples_of(colour);
  const auto colours = std::span(samples).first(layout_.colour_channels());
  const bool is_whole = std::ranges::all_of(
      colours, [](double level) { return std::abs(level - std::round(level)) < 1e-4; });
  std::string text = space_ + "(";
  for (const double level : colours) {
    text += is_whole ? fmt::format("{},", std::lround(level))
                     : fmt::format("{:.{}g}%,", level / 2.55, precision_);
  }
  if (layout_.has_alpha()) text += fmt::format("{:.{}g},", colour.alpha / 255, precision_);
  text.back() = ')';
  return text;
}

std::string ColourWriter::hexadecimal(const Colour& colour) const {
  std::string text;
  for (const double level : {colour.red, colour.green, colour.blue, colour.alpha}) {
    text += fmt::format("{:0{}X}", whole(level), is_deep_ ? 4 : 2);
  }
  return layout_.has_alpha() ? text : text.substr(0, text.size() / 4 * 3);
}

std::string ColourWriter::in_full(const Colour& colour, std::string_view gap) const {
  std::string tuple = "(";
  for (const double level : samples_of(colour)) tuple += fmt::format("{},", whole(level));
  tuple.back() = ')';
  const std::string name = space_.starts_with("srgb") ? common_name(colour) : "";
  return fmt::format("{0}{1}#{2}{1}{3}", tuple, gap, hexadecimal(colour),
                     name.empty() ? function(colour) : name);
}

std::string ColourWriter::histogram(std::span<const ColourCount> colours) const {
  std::string text;
  for (const ColourCount& count : colours) {
    text += fmt::format("{:14}: {}\n", count.pixels, in_full(count.colour, " "));
  }
  return text;
}

}  // namespace pixwind::ops
