#include "ops/arguments/colour_spec.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/fail.h"
#include "base/text.h"

namespace pixwind::ops {
namespace {

struct ColourName {
  std::string_view name;
  int rgb;
};

constexpr ColourName kColourNames[] = {
#include "ops/arguments/colour_names.inc"
};

std::optional<Colour> from_name(std::string_view name) {
  if (name == "none" || name == "transparent") return Colour{0, 0, 0, 0, 4};
  for (const auto [known, rgb] : kColourNames) {
    if (name != known) continue;
    return Colour{1.0 * (rgb >> 16), 1.0 * (rgb >> 8 & 255), 1.0 * (rgb & 255), 255,
                  name == "gray" || name == "grey" ? 1 : 3};
  }
  if (!name.starts_with("gray") && !name.starts_with("grey")) return std::nullopt;
  const std::optional<double> percent = to_number(name.substr(4));
  if (!percent || *percent < 0 || *percent > 100) return std::nullopt;
  const double level = std::floor(*percent * 2.55 + 0.5);
  return Colour{level, level, level, 255, 1};
}

std::optional<Colour> from_hex(std::string_view digits) {
  const std::size_t channels = digits.size() % 3 == 0 ? 3 : 4;
  const std::size_t each = digits.size() / channels;
  if (each * channels != digits.size() || each < 1 || each > 4) return std::nullopt;
  std::array<double, 4> levels{0, 0, 0, 255};
  for (std::size_t c = 0; c < channels; ++c) {
    const char* first = digits.data() + c * each;
    unsigned value = 0;
    if (std::from_chars(first, first + each, value, 16).ptr != first + each) return std::nullopt;
    levels[c] = 255.0 * value / ((1U << (4 * each)) - 1);
  }
  return Colour{levels[0], levels[1], levels[2], levels[3], static_cast<int>(channels)};
}

// The hue is in degrees or in percent of a turn. As in ImageMagick, a plain saturation or lightness
// is out of 255.
std::optional<Colour> from_hue(std::string_view name, std::string_view arguments) {
  std::vector<double> shares;
  for (std::string_view word : split(arguments, ",/ ")) {
    const std::optional<double> value = take_number(word);
    if (!value || (!word.empty() && word != "%" && word != "deg")) return std::nullopt;
    const double full = word == "%" ? 100 : shares.empty() ? 360 : shares.size() == 3 ? 1 : 255;
    shares.push_back(shares.empty() ? *value / full : std::clamp(*value / full, 0.0, 1.0));
  }
  if (shares.size() != 3 && shares.size() != 4) return std::nullopt;
  const double sixths = 6 * (shares[0] - std::floor(shares[0]));
  const bool by_lightness = name.starts_with("hsl");
  const double chroma = shares[1] * (by_lightness ? 1 - std::fabs(2 * shares[2] - 1) : shares[2]);
  const double least = shares[2] - (by_lightness ? chroma / 2 : chroma);
  const auto level = [&](double share) {
    return 255 * (least + chroma * std::clamp(share, 0.0, 1.0));
  };
  return Colour{level(std::fabs(sixths - 3) - 1), level(2 - std::fabs(sixths - 2)),
                level(2 - std::fabs(sixths - 4)), shares.size() == 4 ? 255 * shares[3] : 255,
                name.ends_with('a') ? 4 : static_cast<int>(shares.size())};
}

std::optional<Colour> from_function(std::string_view name, std::string_view arguments) {
  if (std::ranges::count(split("hsl hsla hsb hsba hsv hsva", " "), name) > 0)
    return from_hue(name, arguments);
  const bool gray = name == "gray" || name == "graya";
  if (!gray && name != "rgb" && name != "rgba" && name != "srgb" && name != "srgba") {
    return std::nullopt;
  }
  const std::size_t colours = gray ? 1 : 3;
  std::vector<double> levels;
  for (std::string_view word : split(arguments, ",/ ")) {
    const std::optional<double> value = take_number(word);
    if (!value || (!word.empty() && word != "%")) return std::nullopt;
    const double full = word == "%" ? 100 : levels.size() == colours ? 1 : 255;
    levels.push_back(std::clamp(*value * 255 / full, 0.0, 255.0));
  }
  const int channels = static_cast<int>(name.ends_with('a') ? colours + 1 : levels.size());
  if (levels.size() == colours) levels.push_back(255);
  if (levels.size() != colours + 1) return std::nullopt;
  return Colour{levels[0], levels[gray ? 0 : 1], levels[gray ? 0 : 2], levels.back(), channels};
}

}  // namespace

std::array<float, 4> Colour::samples(const Layout& layout) const {
  const auto f = [](double level) { return static_cast<float>(level); };
  return {f(red), f(layout.channels == 2 ? alpha : green), f(blue), f(alpha)};
}

Colour parse_colour(std::string_view text) {
  const std::string lower = to_lower(trim(text));
  const std::size_t open = lower.find('(');
  std::string word = lower.substr(0, open);
  std::erase(word, ' ');
  const std::string_view bare = lower;
  std::optional<Colour> colour;
  if (bare.starts_with('#')) {
    colour = from_hex(bare.substr(1));
  } else if (open != std::string_view::npos && bare.ends_with(')')) {
    colour = from_function(word, bare.substr(open + 1, bare.size() - open - 2));
  } else if (open == std::string_view::npos) {
    colour = from_name(word);
  }
  if (!colour)
    fail_usage("unknown colour; expected a CSS name, #rrggbb, rgb(), rgba(), hsl() or none");
  return *colour;
}

}  // namespace pixwind::ops
