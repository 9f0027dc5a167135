#include "base/text.h"
#include "ops/compose/compose.h"
#include "ops/geometry/framing.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

void set_alpha_channel(Picture& picture, bool present) {
  const int channels = picture.layout().colour_channels() + (present ? 1 : 0);
  if (channels != picture.layout().channels) {
    picture.set_recoloured(with_channels(picture.node, channels));
  }
}

// `formula` is given a pixel with alpha, and with the colours that `colour` needs.
void change_with_alpha(Picture& picture, const Colour& colour,
                       const std::function<void(Pixel&, const Pixel& fill)>& formula) {
  const int channels = common_channels(channels_for(picture.layout(), colour), 2);
  const std::array<float, 4> fill = colour.samples({.channels = channels});
  picture.set_computed(plan::point(with_channels(picture.node, channels), [&](Pixel pixel) {
    formula(pixel, Pixel(fill.begin(), fill.begin() + channels));
    return pixel;
  }));
}

void fill_alpha(Picture& picture, double level) {
  change_with_alpha(picture, {}, [&](Pixel& pixel, const Pixel&) { pixel.back() = level; });
}

void extract_alpha(Picture& picture, const Settings& /*settings*/) {
  change_with_alpha(picture, {}, [](Pixel& pixel, const Pixel&) {
    pixel = Pixel(pixel.size() - 1, pixel.back());
  });
}

void copy_to_alpha(Picture& picture, const Settings& /*settings*/) {
  change_with_alpha(picture, {}, [](Pixel& pixel, const Pixel&) { pixel.back() = luma(pixel); });
}

void shape_alpha(Picture& picture, const Settings& settings) {
  change_with_alpha(picture, settings.background, [](Pixel& pixel, const Pixel& fill) {
    const Value alpha = luma(pixel);
    pixel = fill;
    pixel.back() = alpha;
  });
}

void recolour_hidden(Picture& picture, const Settings& settings) {
  if (!picture.layout().has_alpha()) return;
  change_with_alpha(picture, settings.background, [](Pixel& pixel, const Pixel& fill) {
    for (std::size_t c = 0; c + 1 < pixel.size(); ++c) {
      pixel[c] = if_less(0, abs(pixel.back()), pixel[c], fill[c]);
    }
  });
}

void alpha_on(Picture& picture, const Settings& /*settings*/) {
  set_alpha_channel(picture, true);
}

void alpha_off(Picture& picture, const Settings& /*settings*/) {
  set_alpha_channel(picture, false);
}

struct AlphaMode {
  std::string_view name;
  void (*change)(Picture&, const Settings&);
};

constexpr AlphaMode kAlphaModes[] = {
    {"On", alpha_on},
    {"Set", alpha_on},
    {"Activate", alpha_on},
    {"Off", alpha_off},
    {"Deactivate", alpha_off},
    {"Remove", [](Picture& picture, const Settings& s) { lay_over(picture, s.background); }},
    {"Opaque", [](Picture& picture, const Settings&) { fill_alpha(picture, plan::kWhite); }},
    {"Transparent", [](Picture& picture, const Settings&) { fill_alpha(picture, 0); }},
    {"Extract", extract_alpha},
    {"Copy", copy_to_alpha},
    {"Shape", shape_alpha},
    {"Background", recolour_hidden},
};

Action set_background(const Colour& colour) {
  return set([colour](Settings& settings) {
    settings.background = colour;
    settings.background_is_given = true;
  });
}

Option colour_setting(std::string_view name, std::string_view summary, std::string_view details,
                      Colour Settings::*member) {
  return {.name = name,
          .arguments = "COLOUR",
          .kind = Kind::Setting,
          .summary = summary,
          .details = std::string(details),
          .parse = [member](Words words) { return assign(member, parse_colour(words[0])); }};
}

}  // namespace

void declare_alpha(Options& options) {
  options.push_back({
      .name = "-alpha",
      .arguments = "MODE",
      .summary = "Add, drop or change the alpha channel",
      .details = "MODE is one of:\n"
                 "  On, Set, Activate    add an opaque channel if there is none\n"
                 "  Off, Deactivate      drop it, and keep the colours under it\n"
                 "  Remove               lay the picture over -background\n"
                 "  Opaque, Transparent  make every pixel so\n"
                 "  Extract              make a picture of the alpha\n"
                 "  Copy                 take the alpha from the picture's gray\n"
                 "  Shape                the same, and paint the picture with -background\n"
                 "  Background           give transparent pixels the colour of -background",
      .differences =
          "Remove turns a gray picture into RGB for a coloured background, where "
          "ImageMagick takes only its red.\n"
          "Deactivate drops the channel for good, as Off does, and Activate adds an opaque one.",
      .choices = names_of(kAlphaModes),
      .parse =
          [](Words words) {
            return each_picture(parse_choice(words[0], kAlphaModes, "mode").change);
          },
  });
  options.push_back({.name = "-matte", .summary = "The same as -alpha Set", .parse = [](Words) {
                       return each_picture(alpha_on);
                     }});
  options.push_back({.name = "+matte",
                     .summary = "The same as -alpha Off",
                     .call_name = "remove_matte",
                     .parse = [](Words) { return each_picture(alpha_off); }});

  constexpr std::string_view kAsBackground = "COLOUR is as for -background.";
  options.push_back({
      .name = "-background",
      .arguments = "COLOUR",
      .kind = Kind::Setting,
      .summary = "Set the background colour",
      .details =
          "COLOUR is a CSS name, gray0 to gray100, none, #rgb, #rrggbb, #rrggbbaa, rgb(R,G,B),\n"
          "rgba(R,G,B,A) with A from 0 to 1, or gray(LEVEL). The default is the colour that a PNG "
          "or GIF\n"
          "names, or else white.",
      .differences = "Other colour names and models, such as snow3 and hsl(), are refused.\n"
                     "The colour is not written into a PNG.",
      .parse = [](Words words) { return set_background(parse_colour(words[0])); },
  });
  options.push_back({
      .name = "+background",
      .kind = Kind::Setting,
      .summary = "The same as -background white",
      .parse = [](Words) { return set_background(kWhiteColour); },
  });
  options.push_back(colour_setting("-mattecolor", "Set the colour of frames", kAsBackground,
                                   &Settings::matte_colour));
  options.push_back(colour_setting("-bordercolor", "Set the colour of -border, #dfdfdf by default",
                                   kAsBackground, &Settings::border_colour));
  options.push_back(colour_setting("-highlight-color",
                                   "Set the colour of pixels that differ in a comparison",
                                   kAsBackground, &Settings::highlight));
  options.push_back(colour_setting("-lowlight-color",
                                   "Set the colour of pixels that agree in a comparison",
                                   kAsBackground, &Settings::lowlight));
}

}  // namespace pixwind::ops
