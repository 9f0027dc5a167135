#include "ops/compose/compose.h"

#include <algorithm>

#include "ops/geometry/framing.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;
using Share = ComposeMode::Share;
using Rule = ComposeMode::Rule;

constexpr double kNearZero = 1e-6;

Value hard_light(Value s, Value d) {
  return if_less(s, 0.5, 2 * s * d, 1 - 2 * (1 - s) * (1 - d));
}

Value soft_light(Value s, Value d) {
  const Value raised = if_less(0.25, d, sqrt(abs(d)), ((16 * d - 12) * d + 4) * d);
  return d + (2 * s - 1) * if_less(s, 0.5, d * (1 - d), raised - d);
}

// 0 / 0 is 0, and anything else over 0 is white.
Value quotient(Value over, Value under) {
  return if_less(abs(under), kNearZero, if_less(abs(over), kNearZero, 0, 1), over / under);
}

constexpr ComposeMode mixing(std::string_view name, Value (*mix)(Value, Value)) {
  return {.name = name, .mix = mix};
}

constexpr ComposeMode kComposeModes[] = {
    {"Over"},
    {"SrcOver"},
    {"DstOver", Share::Outside, Share::All},
    {"Src", Share::All, Share::None},
    {"Dst", Share::None, Share::All},
    {"Clear", Share::None, Share::None},
    {"In", Share::Inside, Share::None},
    {"SrcIn", Share::Inside, Share::None},
    {"DstIn", Share::None, Share::Inside},
    {"Out", Share::Outside, Share::None},
    {"SrcOut", Share::Outside, Share::None},
    {"DstOut", Share::None, Share::Outside},
    {"Atop", Share::Inside, Share::Outside},
    {"SrcAtop", Share::Inside, Share::Outside},
    {"DstAtop", Share::Outside, Share::Inside},
    {"Xor", Share::Outside, Share::Outside},
    {.name = "Copy", .rule = Rule::Copy},
    {.name = "CopyAlpha", .below = Share::Inside, .rule = Rule::CopyAlpha},
    {.name = "CopyOpacity", .below = Share::Inside, .rule = Rule::CopyAlpha},
    {.name = "Dissolve", .rule = Rule::Dissolve},
    {.name = "Blend", .rule = Rule::Blend},
    {.name = "Modulate", .rule = Rule::Modulate},
    mixing("Multiply", [](Value s, Value d) { return s * d; }),
    mixing("Screen", [](Value s, Value d) { return s + d - s * d; }),
    mixing("Plus", [](Value s, Value d) { return s + d; }),
    mixing("LinearDodge", [](Value s, Value d) { return s + d; }),
    mixing("LinearBurn", [](Value s, Value d) { return s + d - 1; }),
    mixing("Minus", [](Value s, Value d) { return s - d; }),
    mixing("MinusDst", [](Value s, Value d) { return s - d; }),
    mixing("MinusSrc", [](Value s, Value d) { return d - s; }),
    mixing("Divide", quotient),
    mixing("DivideDst", quotient),
    mixing("DivideSrc", [](Value s, Value d) { return quotient(d, s); }),
    mixing("Difference", [](Value s, Value d) { return abs(s - d); }),
    mixing("Exclusion", [](Value s, Value d) { return s + d - 2 * s * d; }),
    mixing("Darken", [](Value s, Value d) { return min(s, d); }),
    mixing("Lighten", [](Value s, Value d) { return max(s, d); }),
    mixing("HardLight", hard_light),
    mixing("Overlay", [](Value s, Value d) { return hard_light(d, s); }),
    mixing("SoftLight", soft_light),
    mixing("ColorDodge", [](Value s, Value d) { return min(quotient(d, 1 - s), 1); }),
    mixing("ColorBurn", [](Value s, Value d) { return 1 - min(quotient(1 - d, s), 1); }),
};

/// A pixel, with its colours in levels and its alpha from 0 to 1.
struct Layer {
  Pixel colours;
  Value alpha = 1;
};

Layer layer_of(const Pixel& pixel, int colours) {
  const bool has_alpha = pixel.size() % 2 == 0;
  return {pixel.size() < 3 ? Pixel(colours, pixel[0]) : Pixel(pixel.begin(), pixel.begin() + 3),
          has_alpha ? to_unit(pixel.back()) : Value(1)};
}

Pixel pixel_of(Layer layer, bool with_alpha) {
  if (with_alpha) layer.colours.push_back(layer.alpha * plan::kWhite);
  return layer.colours;
}

Value share_of(Share share, Value other_alpha) {
  if (share == Share::None || share == Share::All) return share == Share::All ? 1 : 0;
  return share == Share::Inside ? other_alpha : 1 - other_alpha;
}

Layer weighted_layers(const Layer& source, Value source_weight, const Layer& below,
                      Value below_weight, Value alpha) {
  const Value inverse = if_less(abs(alpha), 1e-12, 0, 1 / alpha);
  Layer result{{}, alpha};
  for (std::size_t c = 0; c < below.colours.size(); ++c) {
    result.colours.push_back(
        fma(source.colours[c], source_weight, below.colours[c] * below_weight) * inverse);
  }
  return result;
}

Layer by_shares(const ComposeMode& mode, Layer source, const Layer& below) {
  for (std::size_t c = 0; mode.mix != nullptr && c < below.colours.size(); ++c) {
    Value& colour = source.colours[c];
    const Value mixed = mode.mix(to_unit(colour), to_unit(below.colours[c]));
    colour = fma(mixed * plan::kWhite, below.alpha, colour * (1 - below.alpha));
  }
  const Value source_weight = source.alpha * share_of(mode.source, below.alpha);
  const Value below_weight = below.alpha * share_of(mode.below, source.alpha);
  // Known at once to be opaque, a picture needs no division.
  const bool opaque =
      below.alpha.is(1) && mode.source == Share::All && mode.below == Share::Outside;
  return weighted_layers(source, source_weight, below, below_weight,
                         opaque ? Value(1) : source_weight + below_weight);
}

/// What Dissolve and Blend take of the source and of the picture below, or Modulate's factors for
/// the luma and the chroma.
std::pair<double, double> compose_amounts(Rule rule, const Defines& defines) {
  const std::optional<std::string_view> text = defines.text("compose:args");
  if (!text || rule < Rule::Dissolve) return {1, 1};
  const Numbers percent = parse_numbers(*text, "compose:args such as 30 or 30,70", 2);
  const double source = std::max(percent.get(0, 100) / 100, 0.0);
  if (rule == Rule::Modulate) return {source, percent.get(1, 100) / 100};
  const double rest = rule == Rule::Blend ? 1 - source : std::min(2 - source, 1.0);
  const double below = percent.get(1, 100 * rest) / 100;
  if (rule == Rule::Blend) return {source, below};
  return {std::min(source, 1.0), std::clamp(below, 0.0, 1.0)};
}

// The source lightens where it is above middle gray, and darkens where it is below.
Layer modulated(const Pixel& source, Layer below, std::pair<double, double> factors) {
  const Pixel& rgb = below.colours;
  const Value own =
      rgb.size() < 3 ? rgb[0] : 0.298839 * rgb[0] + 0.586811 * rgb[1] + 0.114350 * rgb[2];
  const Value lifted = own + (2 * luma(source) - plan::kWhite) * factors.first;
  for (Value& colour : below.colours) {
    const Value changed = lifted + (colour - own) * factors.second;
    colour = source.size() % 2 == 0 ? if_less(0, source.back(), changed, colour) : changed;
  }
  return below;
}

Layer composed(const ComposeMode& mode, const Pixel& source_pixel, Layer below,
               std::pair<double, double> amounts) {
  if (mode.rule == Rule::Modulate) return modulated(source_pixel, std::move(below), amounts);
  Layer source = layer_of(source_pixel, static_cast<int>(below.colours.size()));
  source.alpha = source.alpha * amounts.first;
  below.alpha = below.alpha * amounts.second;
  switch (mode.rule) {
    case Rule::Copy: return source;
    case Rule::CopyAlpha:
      return {below.colours,
              source_pixel.size() % 2 == 0 ? source.alpha : to_unit(luma(source_pixel))};
    case Rule::Blend:
      return weighted_layers(source, source.alpha, below, below.alpha,
                             clamp(source.alpha + below.alpha, 0, 1));
    default: return by_shares(mode, source, below);
  }
}

const ComposeMode& mode_of(const Settings& settings) {
  return settings.compose != nullptr ? *settings.compose : kComposeModes[0];
}

plan::NodePtr over_colour(const plan::NodePtr& picture, const Colour& colour, bool with_alpha) {
  const int colours = colour.is_gray() ? picture->layout.colour_channels() : 3;
  Layer below{{colour.red, colour.green, colour.blue}, colour.alpha / plan::kWhite};
  below.colours.resize(colours);
  return plan::point(picture, [&](const Pixel& pixel) {
    return pixel_of(by_shares(kComposeModes[0], layer_of(pixel, colours), below), with_alpha);
  });
}

}  // namespace

std::span<const ComposeMode> compose_modes() {
  return kComposeModes;
}

bool composes_over(const Settings& settings) {
  const std::string_view name = mode_of(settings).name;
  return name == "Over" || name == "SrcOver";
}

void composite(Picture& below, const Picture& source, std::int64_t x, std::int64_t y,
               const Settings& settings) {
  const ComposeMode& mode = mode_of(settings);
  const auto amounts = compose_amounts(mode.rule, settings.defines());
  const bool copies_alpha = mode.rule == Rule::CopyAlpha;
  const int colours = std::max(below.layout().colour_channels(),
                               copies_alpha ? 1 : source.layout().colour_channels());
  const Layout layout{below.layout().width, below.layout().height,
                      colours + (below.layout().has_alpha() || copies_alpha ? 1 : 0)};
  const Selection selection = below.mask.select(layout);
  // Around a source with alpha, all is transparent. Around one without, nothing happens.
  const bool clears_outside =
      source.layout().has_alpha() && (mode.below == Share::None || mode.below == Share::Inside);

  const Box box{layout.width, layout.height, -x, -y};
  const Size size = size_of(source);
  std::vector<plan::NodePtr> inputs{with_channels(below.node, layout.channels),
                                    window(source.node, box)};
  if (x > 0 || y > 0 || x + size.width < layout.width || y + size.height < layout.height) {
    inputs.push_back(window(solid(size, 1, kWhiteColour), box));
  }
  below.set_computed(plan::point(inputs, [&](std::span<const Pixel> in) {
    Pixel result =
        pixel_of(composed(mode, in[1], layer_of(in[0], colours), amounts), layout.has_alpha());
    for (int c = 0; c < layout.channels; ++c) {
      const Value outside = clears_outside && c == colours ? Value(0) : in[0][c];
      result[c] = clamp(result[c], 0, plan::kWhite);
      if (in.size() > 2) result[c] = if_less(0, in[2][0], result[c], outside);
      if (!selection[c]) result[c] = in[0][c];
    }
    return result;
  }));
}

void lay_over(Picture& picture, const Colour& colour) {
  if (!picture.layout().has_alpha()) return;
  picture.set_recoloured(over_colour(picture.node, colour, !colour.is_opaque()));
}

void lay_on_canvas(Picture& picture, const Box& box, const Colour& colour,
                   const Settings& settings) {
  const Size size = checked_size(box, settings.limits());
  const int channels = channels_for(picture.layout(), colour);
  const ComposeMode& mode = mode_of(settings);
  const bool over = composes_over(settings);
  if (!over && mode.rule != Rule::Copy) {
    const Picture source = picture;
    picture.node = solid(size, channels, colour);
    return composite(picture, source, -box.x, -box.y, settings);
  }
  const bool blends = over && picture.layout().has_alpha();
  const int depth = picture.depth;
  picture.set_computed(window(
      blends ? over_colour(picture.node, colour, true) : with_channels(picture.node, channels), box,
      colour));
  // A bilevel page stays one when it is padded with black or white.
  if (channels == 1 && (colour.red == 0 || colour.red == plan::kWhite)) picture.depth = depth;
}

plan::NodePtr clipped(const plan::NodePtr& picture) {
  if (picture->layout.type != SampleType::F32) return picture;
  return map_samples(picture, [](Value level) { return clamp(level, 0, plan::kWhite); });
}

}  // namespace pixwind::ops
