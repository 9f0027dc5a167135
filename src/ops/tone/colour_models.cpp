#include "ops/tone/colour_models.h"

#include <algorithm>
#include <numbers>

#include "ops/arguments/arguments.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::kWhite;
using plan::Pixel;
using plan::Value;
using Matrix = std::array<std::array<double, 3>, 3>;

constexpr double kMiddle = kWhite / 2.0;

constexpr Matrix inverse_of(const Matrix& m) {
  const auto cofactor = [&](int r, int c) {
    return m[(r + 1) % 3][(c + 1) % 3] * m[(r + 2) % 3][(c + 2) % 3] -
           m[(r + 1) % 3][(c + 2) % 3] * m[(r + 2) % 3][(c + 1) % 3];
  };
  const double determinant =
      m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
  Matrix inverse{};
  for (int r = 0; r < 3; ++r) {
    for (int c = 0; c < 3; ++c) inverse[c][r] = cofactor(r, c) / determinant;
  }
  return inverse;
}

Pixel times(const Matrix& matrix, const Pixel& p) {
  Pixel product;
  for (const auto& [a, b, c] : matrix) product.push_back(fma(a, p[0], fma(b, p[1], p[2] * c)));
  return product;
}

Pixel each_of(Pixel pixel, Value (*formula)(Value)) {
  std::ranges::transform(pixel, pixel.begin(), formula);
  return pixel;
}

Pixel centred(const Pixel& p) {
  return {p[0], p[1] + kMiddle, p[2] + kMiddle};
}

Pixel uncentred(const Pixel& p) {
  return {p[0], p[1] - kMiddle, p[2] - kMiddle};
}

// A luma and two differences. These are ImageMagick's figures, which differ a little from the
// standards'.
constexpr std::array kLuma601{0.298839, 0.586811, 0.114350};
constexpr Matrix kYuv{{kLuma601, {-0.147, -0.289, 0.436}, {0.615, -0.515, -0.100}}};
constexpr Matrix kYiq{
    {kLuma601, {0.595716, -0.274453, -0.321263}, {0.211456, -0.522591, 0.311135}}};
constexpr Matrix kYdbdr{{kLuma601, {-0.450, -0.883, 1.333}, {-1.333, 1.116, 0.217}}};
constexpr Matrix kYcbcr601{{kLuma601, {-0.1687367, -0.331264, 0.5}, {0.5, -0.418688, -0.081312}}};
constexpr Matrix kYcbcr709{
    {{0.212656, 0.715158, 0.072186}, {-0.114572, -0.385428, 0.5}, {0.5, -0.454153, -0.045847}}};

// The way back is the inverse for the standard's own luma, as in ImageMagick.
template <const Matrix& kMatrix>
constexpr ColourModel luma_space(std::string_view name) {
  return {name, [](const Pixel& rgb) { return centred(times(kMatrix, rgb)); },
          [](const Pixel& p) {
            Matrix standard = kMatrix;
            standard[0] = kMatrix[0] == kLuma601 ? std::array{0.299, 0.587, 0.114}
                                                 : std::array{0.2126, 0.7152, 0.0722};
            return times(inverse_of(standard), uncentred(p));
          }};
}

/// A colour as the hexcone models see it.
struct Hexcone {
  explicit Hexcone(const Pixel& rgb)
      : most(max(max(rgb[0], rgb[1]), rgb[2])),
        least(min(min(rgb[0], rgb[1]), rgb[2])),
        chroma(most - least) {
    const Value r = rgb[0];
    const Value g = rgb[1];
    const Value b = rgb[2];
    const Value rise = if_less(r, most, if_less(g, most, r - g, b - r), g - b);
    const Value start = if_less(r, most, if_less(g, most, 4, 2), if_less(g, b, 6, 0));
    hue = (start + rise / max(chroma, 1e-20)) * (kWhite / 6.0);
  }

  Value most;
  Value least;
  Value chroma;
  Value hue;
};

Pixel from_hexcone(Value hue, Value chroma, Value least) {
  const Value turns = hue / kWhite;
  const Value sixths = (turns - floor(turns)) * 6;
  Pixel rgb{abs(sixths - 3) - 1, 2 - abs(sixths - 2), 2 - abs(sixths - 4)};
  for (Value& share : rgb) share = fma(clamp(share, 0, 1), chroma, least);
  return rgb;
}

Value share_of(Value part, Value whole) {
  return if_less(1e-10, abs(whole), part * kWhite / whole, 0);
}

Value luma_of(const Pixel& rgb) {
  return times(kYuv, rgb)[0];
}

Pixel to_hsl(const Pixel& rgb) {
  const Hexcone c(rgb);
  const Value sum = c.most + c.least;
  return {c.hue, share_of(c.chroma, min(sum, 2 * kWhite - sum)), sum * 0.5};
}

Pixel from_hsl(const Pixel& p) {
  const Value half_chroma = min(p[2], kWhite - p[2]) * to_unit(p[1]);
  return from_hexcone(p[0], half_chroma * 2, p[2] - half_chroma);
}

Pixel to_hsb(const Pixel& rgb) {
  const Hexcone c(rgb);
  return {c.hue, share_of(c.chroma, c.most), c.most};
}

Pixel from_hsb(const Pixel& p) {
  const Value chroma = p[2] * to_unit(p[1]);
  return from_hexcone(p[0], chroma, p[2] - chroma);
}

Pixel to_hwb(const Pixel& rgb) {
  const Hexcone c(rgb);
  return {c.hue, c.least, kWhite - c.most};
}

Pixel from_hwb(const Pixel& p) {
  return from_hexcone(p[0], kWhite - p[2] - p[1], p[1]);
}

Pixel to_hcl(const Pixel& rgb) {
  const Hexcone c(rgb);
  return {c.hue, c.chroma, luma_of(rgb)};
}

Pixel from_hcl(const Pixel& p) {
  return from_hexcone(p[0], p[1], p[2] - luma_of(from_hexcone(p[0], p[1], 0)));
}

Pixel inverted(const Pixel& p) {
  return each_of(p, [](Value level) { return kWhite - level; });
}

constexpr Matrix kToXyz{{{0.41239559, 0.35758343, 0.18049265},
                         {0.21258623, 0.71517030, 0.07220050},
                         {0.01929722, 0.11918386, 0.95049713}}};
constexpr Matrix kFromXyz{{{3.24096994, -1.53738318, -0.49861076},
                           {-0.96924364, 1.87596750, 0.04155506},
                           {0.05563008, -0.20397696, 1.05697151}}};

Pixel to_xyz(const Pixel& rgb) {
  return times(kToXyz, each_of(rgb, srgb_decoded));
}

// ImageMagick adds white to a colour that sRGB lacks, until no channel is negative.
Pixel from_xyz(const Pixel& xyz) {
  Pixel rgb = times(kFromXyz, xyz);
  const Value lack = min(min(min(rgb[0], rgb[1]), rgb[2]), 0);
  for (Value& level : rgb) level = srgb_encoded(level - lack);
  return rgb;
}

// CIE 1976, under the illuminant D65. Below the knee, the cube root gives way to a line.
constexpr std::array kD65{0.95047, 1.0, 1.08883};
constexpr double kLabKnee = 216.0 / 24389;
constexpr double kLabSlope = 24389.0 / 27 / 116;

Pixel to_lab(const Pixel& rgb) {
  Pixel f = to_xyz(rgb);
  for (int c = 0; c < 3; ++c) {
    const Value t = f[c] * (1 / (kWhite * kD65[c]));
    f[c] = if_less(kLabKnee, t, pow(t, 1.0 / 3), fma(t, kLabSlope, 16.0 / 116));
  }
  return centred(
      {fma(f[1], 1.16 * kWhite, -0.16 * kWhite), (f[0] - f[1]) * 500, (f[1] - f[2]) * 200});
}

Pixel from_lab(const Pixel& lab) {
  const Pixel p = uncentred(lab);
  const Value y = fma(p[0], 1 / (1.16 * kWhite), 16.0 / 116);
  Pixel f{fma(p[1], 1.0 / 500, y), y, fma(p[2], -1.0 / 200, y)};
  for (int c = 0; c < 3; ++c) {
    const Value cube = f[c] * f[c] * f[c];
    f[c] =
        if_less(kLabKnee, cube, cube, (f[c] - 16.0 / 116) * (1 / kLabSlope)) * (kWhite * kD65[c]);
  }
  return from_xyz(f);
}

Pixel to_lch(const Pixel& rgb) {
  const Pixel p = uncentred(to_lab(rgb));
  const Value turns = plan::atan2(p[2], p[1]) * (0.5 / std::numbers::pi);
  return {p[0], plan::hypot(p[1], p[2]) + kMiddle, (turns - floor(turns)) * kWhite};
}

Pixel from_lch(const Pixel& p) {
  const Value chroma = p[1] - kMiddle;
  return from_lab(
      centred({p[0], chroma * cos_turns(to_unit(p[2])), chroma * sin_turns(to_unit(p[2]))}));
}

// Björn Ottosson's matrices: from linear sRGB to the cones' responses, and from their cube roots
// on.
constexpr Matrix kToCones{{{0.4122214708, 0.5363325363, 0.0514459929},
                           {0.2119034982, 0.6806995451, 0.1073969566},
                           {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix kToOklab{{{0.2104542553, 0.7936177850, -0.0040720468},
                           {1.9779984951, -2.4285922050, 0.4505937099},
                           {0.0259040371, 0.7827717662, -0.8086757660}}};

Pixel to_oklab(const Pixel& rgb) {
  const auto root = [](Value level) { return signed_power(to_unit(level), 1.0 / 3) * kWhite; };
  return centred(times(kToOklab, each_of(times(kToCones, each_of(rgb, srgb_decoded)), root)));
}

Pixel from_oklab(const Pixel& p) {
  const auto cube = [](Value level) { return to_unit(level) * to_unit(level) * level; };
  const Pixel cones = each_of(times(inverse_of(kToOklab), uncentred(p)), cube);
  return each_of(times(inverse_of(kToCones), cones), srgb_encoded);
}

constexpr ColourModel kColourModels[] = {
    {"CMY", inverted, inverted},
    {"HCL", to_hcl, from_hcl},
    {"HSB", to_hsb, from_hsb},
    {"HSL", to_hsl, from_hsl},
    {"HSV", to_hsb, from_hsb},
    {"HWB", to_hwb, from_hwb},
    {"Lab", to_lab, from_lab},
    {"LCH", to_lch, from_lch},
    {"LCHab", to_lch, from_lch},
    {"Oklab", to_oklab, from_oklab},
    luma_space<kYcbcr601>("Rec601YCbCr"),
    luma_space<kYcbcr709>("Rec709YCbCr"),
    {"XYZ", to_xyz, from_xyz},
    luma_space<kYcbcr601>("YCbCr"),
    luma_space<kYdbdr>("YDbDr"),
    luma_space<kYiq>("YIQ"),
    luma_space<kYcbcr601>("YPbPr"),
    luma_space<kYuv>("YUV"),
};

}  // namespace

std::span<const ColourModel> colour_models() {
  return kColourModels;
}

const ColourModel& colour_model(std::string_view name) {
  return parse_choice(name, kColourModels, "colour space");
}

plan::NodePtr as_rgb(const Picture& picture) {
  if (picture.space == nullptr || picture.layout().colour_channels() != 3) return picture.node;
  return map_colours(picture.node, picture.space->to_srgb);
}

void leave_colour_model(Picture& picture) {
  if (picture.space != nullptr) picture.set_computed(as_rgb(picture));
  picture.space = nullptr;
}

std::vector<std::string_view> colour_space_names() {
  std::vector<std::string_view> names = names_of(kColourModels);
  names.insert(names.begin(), kPlainSpaceNames.begin(), kPlainSpaceNames.end());
  return names;
}

void relabel_colour_space(std::size_t space, Picture& picture) {
  const bool is_plain = space < kPlainSpaceNames.size();
  picture.space = is_plain ? nullptr : &kColourModels[space - kPlainSpaceNames.size()];
  picture.linear = is_plain && space % 2 == 1;
  picture.in_stored_space = false;
  picture.has_folded_colours = false;
  const int colours = space < 2 ? 1 : 3;
  if (picture.layout().colour_channels() == colours) return;
  picture.set_computed(
      map_colours(picture.node, [&](const Pixel& in) { return Pixel(colours, in[0]); }));
}

void set_linear(Picture& picture, bool linear) {
  leave_colour_model(picture);
  picture.in_stored_space = false;
  if (picture.linear == linear) return;
  picture.set_computed(map_colours(picture.node, [&](const Pixel& colours) {
    return each_of(colours, linear ? srgb_decoded : srgb_encoded);
  }));
  picture.linear = linear;
  picture.metadata.icc.clear();
}

void enter_colour_model(Picture& picture, const ColourModel& space) {
  if (picture.space == &space) return;
  leave_colour_model(picture);
  make_colour(picture);
  picture.set_computed(map_colours(picture.node, [&](const Pixel& colours) {
    return space.from_srgb(picture.linear ? each_of(colours, srgb_encoded) : colours);
  }));
  picture.space = &space;
  picture.linear = false;
  picture.in_stored_space = false;
}

}  // namespace pixwind::ops
