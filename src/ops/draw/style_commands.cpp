#include "ops/draw/style_commands.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/unsupported.h"

namespace pixwind::ops::draw {
namespace {

constexpr std::size_t kLongestDashPattern = 64;
constexpr double kLongestLength = 1e6;

template <class T>
StyleChange in_style(T Style::*member, std::type_identity_t<T> value) {
  return [=](Style& style) { style.*member = value; };
}

template <class T>
StyleChange in_settings(T Settings::*member, std::type_identity_t<T> value) {
  return [=](Style& style) { style.settings.*member = value; };
}

template <class T>
StyleChange in_drawing(T DrawSettings::*member, std::type_identity_t<T> value) {
  return [=](Style& style) { change_drawing(style.settings).*member = value; };
}

template <class T>
StyleChange in_pen(T Pen::*member, std::type_identity_t<T> value) {
  return [=](Style& style) { change_drawing(style.settings).pen.*member = value; };
}

template <class T>
StyleChange in_font(T FontRequest::*member, std::type_identity_t<T> value) {
  return [=](Style& style) { change_drawing(style.settings).font.*member = value; };
}

StyleChange transforming(const Transform& inner) {
  return [inner](Style& style) {
    Transform& transform = change_drawing(style.settings).transform;
    transform = transform * inner;
  };
}

// The enum has the order of `names`, which blanks part.
template <class Enum>
Enum take_choice(Tokens& tokens, std::string_view names) {
  return static_cast<Enum>(parse_keyword(tokens.take_word(), split(names, " "), "word"));
}

Colour take_colour(Tokens& tokens) {
  const std::string word = tokens.take_word();
  if (word.starts_with("url(")) {
    fail_unsupported(ErrorCode::Usage, "pixwind does not draw with named patterns; see -tile");
  }
  return parse_colour(word);
}

double take_length(Tokens& tokens, double least = -kLongestLength) {
  return in_range(tokens.take_number(), least, kLongestLength, "a length");
}

StyleChange take_fill(Tokens& tokens) {
  return [colour = take_colour(tokens)](Style& style) {
    style.settings.fill = colour;
    change_drawing(style.settings).tile.reset();
  };
}

StyleChange take_dashes(Tokens& tokens) {
  std::vector<double> dashes;
  if (!tokens.has_number()) take_choice<int>(tokens, "none");
  while (tokens.has_number()) dashes.push_back(take_length(tokens, 0));
  if (dashes.size() > kLongestDashPattern) {
    fail(ErrorCode::Limit, "a pattern of dashes has more than {} lengths", kLongestDashPattern);
  }
  if (std::ranges::count(dashes, 0) == std::ssize(dashes)) dashes.clear();
  return in_pen(&Pen::dashes, dashes);
}

StyleChange take_opacity(Tokens& tokens) {
  return [opacity = tokens.take_fraction()](Style& style) {
    style.fill_opacity *= opacity;
    style.stroke_opacity *= opacity;
  };
}

StyleChange take_antialias(Tokens& tokens) {
  return in_drawing(&DrawSettings::antialias, take_choice<int>(tokens, "0 1 false true") % 2 == 1);
}

StyleChange take_rotation(Tokens& tokens) {
  const double degrees = tokens.take_number();
  return transforming(Transform::turn(degrees, degrees));
}

StyleChange take_scale(Tokens& tokens) {
  const double x = tokens.take_number();
  return transforming({x, 0, 0, tokens.has_number() ? tokens.take_number() : x});
}

StyleChange take_family(Tokens& tokens) {
  return [family = tokens.take_word()](Style& style) {
    FontRequest& font = change_drawing(style.settings).font;
    font.name.clear();
    font.family = family;
  };
}

// The size of the canvas matters only to a drawing that is a file of its own.
StyleChange take_viewbox(Tokens& tokens) {
  tokens.take_position();
  tokens.take_position();
  return [](Style&) {};
}

StyleChange take_encoding(Tokens& tokens) {
  take_choice<int>(tokens, "UTF-8 Unicode");
  return [](Style&) {};
}

using T = Tokens&;

constexpr struct {
  std::string_view name;
  StyleChange (*take)(Tokens&);
} kStyleCommands[] = {
    {"affine", [](T t) { return transforming(take_transform(t)); }},
    {"translate", [](T t) { return transforming(Transform::shift(t.take_position())); }},
    {"rotate", take_rotation},
    {"scale", take_scale},
    {"skewx",
     [](T t) {
       return transforming({1, 0, std::tan(radians(t.take_number())), 1});
     }},
    {"skewy",
     [](T t) {
       return transforming({1, std::tan(radians(t.take_number())), 0, 1});
     }},
    {"viewbox", take_viewbox},

    {"fill", take_fill},
    {"fill-opacity", [](T t) { return in_style(&Style::fill_opacity, t.take_fraction()); }},
    {"fill-rule",
     [](T t) {
       const bool is_even_odd = take_choice<bool>(t, "NonZero EvenOdd");
       return in_style(&Style::fill_rule,
                       is_even_odd ? Mark::Inside::EvenOdd : Mark::Inside::NonZero);
     }},
    {"opacity", take_opacity},
    {"border-color", [](T t) { return in_settings(&Settings::border_colour, take_colour(t)); }},

    {"stroke", [](T t) { return in_drawing(&DrawSettings::stroke, take_colour(t)); }},
    {"stroke-opacity", [](T t) { return in_style(&Style::stroke_opacity, t.take_fraction()); }},
    {"stroke-width", [](T t) { return in_pen(&Pen::width, take_length(t, 0)); }},
    {"stroke-linecap",
     [](T t) { return in_pen(&Pen::cap, take_choice<Pen::Cap>(t, "butt round square")); }},
    {"stroke-linejoin",
     [](T t) { return in_pen(&Pen::join, take_choice<Pen::Join>(t, "miter round bevel")); }},
    {"stroke-miterlimit", [](T t) { return in_pen(&Pen::miter_limit, take_length(t, 1)); }},
    {"stroke-dasharray", take_dashes},
    {"stroke-dashoffset", [](T t) { return in_pen(&Pen::dash_offset, take_length(t)); }},
    {"stroke-antialias", take_antialias},

    {"font", [](T t) { return in_font(&FontRequest::name, t.take_word()); }},
    {"font-family", take_family},
    {"font-size", [](T t) { return in_drawing(&DrawSettings::pointsize, take_length(t, 0)); }},
    {"font-weight", [](T t) { return in_font(&FontRequest::weight, parse_weight(t.take_word())); }},
    {"font-style", [](T t) { return in_font(&FontRequest::slant, parse_slant(t.take_word())); }},
    {"font-stretch",
     [](T t) { return in_font(&FontRequest::width_percent, parse_stretch(t.take_word())); }},
    {"encoding", take_encoding},
    {"gravity", [](T t) { return in_settings(&Settings::gravity, parse_gravity(t.take_word())); }},
    {"text-anchor",
     [](T t) {
       return in_style(&Style::anchor, take_choice<Style::Anchor>(t, "start middle end"));
     }},
    {"text-align",
     [](T t) {
       return in_style(&Style::anchor, take_choice<Style::Anchor>(t, "left center right"));
     }},
    {"text-antialias", take_antialias},
    {"text-undercolor", [](T t) { return in_drawing(&DrawSettings::undercolour, take_colour(t)); }},
    {"decorate",
     [](T t) {
       return in_style(&Style::decoration,
                       take_choice<Style::Decoration>(t, "none underline overline line-through"));
     }},
    {"direction",
     [](T t) { return in_drawing(&DrawSettings::direction, parse_direction(t.take_word())); }},
    {"kerning", [](T t) { return in_drawing(&DrawSettings::kerning, take_length(t)); }},
    {"letter-spacing", [](T t) { return in_drawing(&DrawSettings::kerning, take_length(t)); }},
    {"interword-spacing",
     [](T t) { return in_drawing(&DrawSettings::interword_spacing, take_length(t)); }},
    {"interline-spacing",
     [](T t) { return in_drawing(&DrawSettings::interline_spacing, take_length(t)); }},
};

}  // namespace

StyleChange take_style_change(std::string_view keyword, Tokens& tokens) {
  for (const auto& [name, take] : kStyleCommands) {
    if (keyword == name) return take(tokens);
  }
  return {};
}

Transform take_transform(Tokens& tokens) {
  const Position across = tokens.take_position();
  const Position down = tokens.take_position();
  const Position origin = tokens.take_position();
  return {across.x, across.y, down.x, down.y, origin.x, origin.y};
}

}  // namespace pixwind::ops::draw
