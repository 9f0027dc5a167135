#include <algorithm>

#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/files/inks.h"
#include "ops/tone/colour_models.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

void change_colours(Picture& picture, const std::function<Pixel(const Pixel&)>& formula) {
  const int before = picture.layout().colour_channels();
  picture.set_computed(map_colours(picture.node, formula));
  if (picture.layout().colour_channels() != before)
    picture.metadata.icc.clear();  // it no longer fits
}

Value luma_601(const Pixel& p) {
  return fma(0.298839, p[0] - p[1], fma(0.114350, p[2] - p[1], p[1]));
}

Value mean_square(const Pixel& p) {
  return fma(p[0], p[0], fma(p[1], p[1], p[2] * p[2])) / 3;
}

enum class Light { Encoded, Linear, AsItIs };

struct GrayMethod {
  std::string_view name;
  Light light;
  Value (*formula)(const Pixel& p);
};

constexpr GrayMethod kGrayMethods[] = {
    {"Rec709Luma", Light::Encoded, luma},
    {"Rec709Luminance", Light::Linear, luma},
    {"Rec601Luma", Light::Encoded, luma_601},
    {"Rec601Luminance", Light::Linear, luma_601},
    {"Average", Light::AsItIs, [](const Pixel& p) { return (p[0] + p[1] + p[2]) / 3; }},
    {"Brightness", Light::AsItIs, [](const Pixel& p) { return max(max(p[0], p[1]), p[2]); }},
    {"Lightness", Light::AsItIs,
     [](const Pixel& p) {
       return (max(max(p[0], p[1]), p[2]) + min(min(p[0], p[1]), p[2])) * 0.5;
     }},
    {"RMS", Light::AsItIs, [](const Pixel& p) { return sqrt(mean_square(p)); }},
};

void make_gray(Picture& picture, const GrayMethod& method) {
  if (method.light != Light::AsItIs) set_linear(picture, method.light == Light::Linear);
  picture.linear = method.light == Light::Linear;
  picture.space = nullptr;
  picture.in_stored_space = false;
  picture.has_folded_colours = false;
  if (picture.layout().colour_channels() == 1) return;
  change_colours(picture, [&](const Pixel& colours) { return Pixel{method.formula(colours)}; });
}

Action parse_colorspace(Words words) {
  if (equal_ignoring_case(words[0], "CMYK")) return convert_to_cmyk();
  const std::size_t space = parse_keyword(words[0], colour_space_names(), "colour space");
  return each_picture([space](Picture& picture, const Settings&) {
    if (space >= kPlainSpaceNames.size())
      return enter_colour_model(picture, colour_models()[space - kPlainSpaceNames.size()]);
    if (space < 2) return make_gray(picture, kGrayMethods[space]);
    set_linear(picture, space == 3);
    if (picture.layout().colour_channels() == 3) return;
    change_colours(picture, [](const Pixel& gray) { return Pixel(3, gray[0]); });
  });
}

Action parse_grayscale(Words words) {
  const GrayMethod& method = parse_choice(words[0], kGrayMethods, "method");
  return each_picture([&method](Picture& picture, const Settings&) {
    make_gray(picture, method);
    picture.metadata.palette_class = false;
  });
}

}  // namespace

void declare_colorspace(Options& options) {
  options.push_back({
      .name = "-colorspace",
      .arguments = "SPACE",
      .summary = "Convert to Gray, sRGB, HSL, Lab or another colour space",
      .details = fmt::format("SPACE is one of {}.\n\n"
                             "RGB and LinearGray are linear light. Files take the values as they "
                             "are, so convert back with\n"
                             "-colorspace sRGB before writing. From the other spaces a picture is "
                             "converted back as it is written.",
                             join(colour_space_names(), ", ")),
      .differences = "sRGB makes a gray picture one of three channels, and it is written so.\n"
                     "Every file is written in RGB, where ImageMagick leaves Lab and the like in a "
                     "TIFF or a PAM.\n"
                     "Colours such as -background are not converted to the picture's space.",
      .choices = colour_space_names(),
      .parse = parse_colorspace,
  });
  options.push_back({
      .name = "-grayscale",
      .arguments = "METHOD",
      .summary = "Convert to gray by a chosen formula",
      .details = fmt::format(
          "METHOD is one of {}.\n\nThe Luminance methods leave the result in linear light.",
          join(names_of(kGrayMethods), ", ")),
      .differences = "The Luminance methods decode a gray picture too, where ImageMagick only "
                     "labels it linear.",
      .choices = names_of(kGrayMethods),
      .parse = parse_grayscale,
  });
}

}  // namespace pixwind::ops
