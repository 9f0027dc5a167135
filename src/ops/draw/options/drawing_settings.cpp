#include "base/text.h"
#include "ops/describe/escapes.h"
#include "ops/draw/style_commands.h"
#include "ops/generate/generators.h"

namespace pixwind::ops {
namespace {

using DrawChange = std::function<void(DrawSettings&)>;

Action set_drawing(DrawChange change) {
  return [change = std::move(change)](Job& job) { change(change_drawing(job.settings)); };
}

/// Declares a setting, and with a plus, the option that gives it its default again. `place` finds
/// the value in the settings, and `parse` reads it from the argument.
template <class Place, class Parse>
void declare_pair(Options& options, std::array<std::string_view, 2> names,
                  std::string_view argument, std::string_view summary, Place place, Parse parse) {
  options.push_back({.name = names[0],
                     .arguments = argument,
                     .kind = Kind::Setting,
                     .summary = summary,
                     .parse = [=](Words words) {
                       return set_drawing([place, value = parse(words[0])](DrawSettings& drawing) {
                         std::invoke(place, drawing) = value;
                       });
                     }});
  if constexpr (std::is_invocable_r_v<std::optional<double>, Parse, std::string> &&
                !std::is_same_v<decltype(parse("")), int>) {
    options.back().calls = [] { return Calls{{"{value}", {real("value", "A number")}}}; };
  }
  options.push_back({.name = names[1],
                     .kind = Kind::Setting,
                     .summary = "Go back to the default",
                     .parse = [=](Words) {
                       return set_drawing([place](DrawSettings& drawing) {
                         DrawSettings defaults;
                         std::invoke(place, drawing) = std::invoke(place, defaults);
                       });
                     }});
}

template <class T>
auto font_part(T draw::FontRequest::*member) {
  return [member](DrawSettings& drawing) -> T& { return drawing.font.*member; };
}

std::string as_given(const std::string& text) {
  return text;
}

double parse_distance(const std::string& text) {
  return parse_number(text, -1e6, 1e6);
}

// As in ImageMagick, a size of 0 asks for none, so that label: chooses one.
std::optional<double> parse_pointsize(const std::string& text) {
  const double points = parse_number(text, 0, 1e6);
  return points > 0 ? std::optional(points) : std::nullopt;
}

draw::Transform parse_affine(const std::string& text) {
  draw::Tokens tokens(text);
  const draw::Transform transform = draw::take_transform(tokens);
  if (!tokens.at_end()) fail_usage("expected SX,RX,RY,SY,TX,TY");
  return transform;
}

Action fill_with_colour(const Colour& colour) {
  return set([colour](Settings& settings) {
    settings.fill = colour;
    if (drawing_of(settings).tile) change_drawing(settings).tile.reset();
  });
}

Action parse_tile(Words words) {
  return [name = words[0]](Job& job) {
    auto tile = std::make_shared<const Picture>(read_aside(name, job));
    change_drawing(job.settings).tile = std::move(tile);
  };
}

Action parse_fill(Words words) {
  return words[0].find(':') != std::string::npos ? parse_tile(words)
                                                 : fill_with_colour(parse_colour(words[0]));
}

Action parse_label(Words words) {
  return [given = words[0], text = Escapes(words[0])](Job& job) { job.settings.label = given; };
}

Option without_arguments(std::string_view name, std::string_view summary, Action action) {
  return {.name = name,
          .kind = Kind::Setting,
          .summary = summary,
          .parse = [action = std::move(action)](Words) { return action; }};
}

void declare_paints(Options& options) {
  options.push_back({
      .name = "-fill",
      .arguments = "COLOUR",
      .kind = Kind::Setting,
      .summary = "Set the colour of text, shapes and painting, black by default",
      .details = "An input with a prefix, such as gradient:red-blue, is taken as by -tile.",
      .parse = parse_fill,
  });
  options.push_back(without_arguments("+fill", "Go back to black", fill_with_colour({})));
  options.push_back({
      .name = "-tile",
      .arguments = "FILE",
      .kind = Kind::Setting,
      .summary = "Fill text and shapes with a repeated picture",
      .details = "To montage, -tile is COLUMNSxROWS. To composite it has no argument, and repeats "
                 "the top picture.",
      .parse = parse_tile,
  });
  options.push_back(without_arguments("+tile", "Fill with the colour again",
                                      set_drawing([](DrawSettings& d) { d.tile.reset(); })));
  declare_pair(options, {"-tile-offset", "+tile-offset"}, "+X+Y",
               "Set the pixel of a tile that comes first", &DrawSettings::tile_offset,
               [](const std::string& text) { return Region(text).literal(); });
  declare_pair(options, {"-stroke", "+stroke"}, "COLOUR",
               "Set the colour of the outlines of text and shapes, none by default",
               &DrawSettings::stroke, parse_colour);
  declare_pair(
      options, {"-strokewidth", "+strokewidth"}, "WIDTH", "Set the width of outlines, 1 by default",
      [](DrawSettings& drawing) -> double& { return drawing.pen.width; },
      [](const std::string& text) { return parse_number(text, 0, 1e6); });
  declare_pair(options, {"-affine", "+affine"}, "SX,RX,RY,SY,TX,TY",
               "Transform what -draw and -annotate draw", &DrawSettings::transform, parse_affine);
  options.push_back(without_arguments("-antialias",
                                      "Smooth the edges of text and shapes, as by default",
                                      set_drawing([](DrawSettings& d) { d.antialias = true; })));
  options.push_back(without_arguments("+antialias", "Draw text and shapes with whole pixels",
                                      set_drawing([](DrawSettings& d) { d.antialias = false; })));
}

void declare_fonts(Options& options) {
  using draw::FontRequest;
  declare_pair(options, {"-font", "+font"}, "NAME", "Choose a font, by its name or its file",
               font_part(&FontRequest::name), as_given);
  options.end()[-2].details =
      "-list font shows the names. The default is the font that fontconfig gives for Helvetica.";
  declare_pair(options, {"-family", "+family"}, "NAME",
               "Choose a family of fonts, if no -font is set", font_part(&FontRequest::family),
               as_given);
  declare_pair(options, {"-weight", "+weight"}, "WEIGHT",
               "Choose the family's weight: 100 to 900, or a word such as Bold",
               font_part(&FontRequest::weight), draw::parse_weight);
  declare_pair(options, {"-style", "+style"}, "STYLE",
               "Choose the family's style: Normal, Italic or Oblique",
               font_part(&FontRequest::slant), draw::parse_slant);
  declare_pair(options, {"-stretch", "+stretch"}, "STRETCH",
               "Choose the family's width, such as Condensed",
               font_part(&FontRequest::width_percent), draw::parse_stretch);
  declare_pair(options, {"-pointsize", "+pointsize"}, "POINTS",
               "Set the size of text, 12 by default; at a -density of 72, a point is a pixel",
               &DrawSettings::pointsize, parse_pointsize);
}

void declare_text_layout(Options& options) {
  declare_pair(options, {"-undercolor", "+undercolor"}, "COLOUR",
               "Set the colour of the box behind text, none by default", &DrawSettings::undercolour,
               parse_colour);
  declare_pair(options, {"-box", "+box"}, "COLOUR", "The same as -undercolor",
               &DrawSettings::undercolour, parse_colour);
  declare_pair(options, {"-kerning", "+kerning"}, "PIXELS", "Add space between letters",
               &DrawSettings::kerning, parse_distance);
  declare_pair(options, {"-interword-spacing", "+interword-spacing"}, "PIXELS",
               "Set the space between words", &DrawSettings::interword_spacing, parse_distance);
  declare_pair(options, {"-interline-spacing", "+interline-spacing"}, "PIXELS",
               "Add space between lines", &DrawSettings::interline_spacing, parse_distance);
  declare_pair(options, {"-direction", "+direction"}, "DIRECTION",
               "Set text right-to-left or left-to-right, and not as its first letter implies",
               &DrawSettings::direction, draw::parse_direction);
  options.push_back({
      .name = "-encoding",
      .arguments = "NAME",
      .kind = Kind::Setting,
      .summary = "Say that text is Unicode, as it always is",
      .parse =
          [](Words words) {
            constexpr std::array<std::string_view, 2> kNames{"Unicode", "UTF-8"};
            parse_keyword(words[0], kNames, "encoding");
            return [](Job&) {};
          },
  });
  options.push_back({
      .name = "-label",
      .arguments = "TEXT",
      .kind = Kind::Setting,
      .summary = "Label the pictures that are read later, for montage and %l",
      .details = "TEXT may hold the escapes of -format.",
      .parse = parse_label,
  });
  options.push_back(resetting("+label", "Give later pictures no label", &Settings::label));
}

}  // namespace

void declare_drawing_settings(Options& options) {
  declare_paints(options);
  declare_fonts(options);
  declare_text_layout(options);
}

}  // namespace pixwind::ops
