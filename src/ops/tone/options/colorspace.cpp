#include <algorithm>

#include "base/text.h"
#include "ops/arguments/arguments.h"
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

void set_linear(Picture& picture, bool linear) {
  picture.in_stored_space = false;
  if (picture.linear == linear) return;
  change_colours(picture, [&](Pixel colours) {
    std::transform(colours.begin(), colours.end(), colours.begin(),
                   linear ? srgb_decoded : srgb_encoded);
    return colours;
  });
  picture.linear = linear;
  picture.metadata.icc.clear();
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
  picture.in_stored_space = false;
  if (picture.layout().colour_channels() == 1) return;
  change_colours(picture, [&](const Pixel& colours) { return Pixel{method.formula(colours)}; });
}

constexpr std::array<std::string_view, 4> kSpaceNames{"Gray", "LinearGray", "sRGB", "RGB"};

Action parse_colorspace(Words words) {
  const std::size_t space = parse_keyword(words[0], kSpaceNames, "colour space");
  return each_picture([space](Picture& picture, const Settings&) {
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
      .summary = "Convert to Gray, LinearGray, sRGB or RGB",
      .details = "RGB and LinearGray are linear light. Files take the values as they are, so "
                 "convert back with\n"
                 "-colorspace sRGB before writing.",
      .differences = "sRGB makes a gray picture one of three channels, and it is written so.\n"
                     "Other spaces, such as Lab, HSL and CMYK, are refused.",
      .choices = {kSpaceNames.begin(), kSpaceNames.end()},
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
