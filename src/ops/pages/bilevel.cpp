#include "ops/pages/bilevel.h"

#include <cmath>

#include "core/fail.h"
#include "plan/samples.h"

namespace pixwind::ops {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

void set_bilevel(Picture& picture, const NodePtr& result) {
  if (picture.layout().colour_channels() != 1) picture.metadata.icc.clear();
  picture.node = plan::levels_as(result, SampleType::Bit);
  picture.depth = std::min(picture.depth, 8);
  picture.metadata.palette_class = false;
  picture.in_stored_space = false;
}

NodePtr bits_if_bilevel(const NodePtr& held, plan::Evaluator& evaluator) {
  const Layout& layout = held->layout;
  if (layout.type == SampleType::Bit) return held;
  NodePtr gray = held;
  if (layout.channels > 1 || layout.type != SampleType::U8) {
    // Mid-gray marks a pixel that is neither. Arithmetic may have left a sample a little off.
    gray = plan::point(held, [&](const Pixel& pixel) {
      const Value level = if_less(pixel[0], 128, 0, plan::kWhite);
      Value error = layout.has_alpha() ? abs(pixel.back() - plan::kWhite) : 0;
      for (int c = 0; c < layout.colour_channels(); ++c) {
        error = max(error, abs(clamp(pixel[c], 0, plan::kWhite) - level));
      }
      return Pixel{if_less(error, plan::kLevelsPerU16 / 2, level, 128)};
    });
  }
  const auto counts = evaluator.tally(plan::levels_as(gray, SampleType::U8)).counts;
  if (std::any_of(&counts[1], &counts[255], [](auto count) { return count != 0; })) return nullptr;
  return plan::levels_as(gray, SampleType::Bit);
}

NodePtr bits_of(const Picture& picture, plan::Evaluator& evaluator) {
  if (picture.layout().type == SampleType::Bit) return picture.node;
  NodePtr bits = bits_if_bilevel(evaluator.hold(picture.node), evaluator);
  if (!bits) {
    fail_usage(
        "{} is not bilevel: threshold it first, with -otsu, -sauvola 51x0.34 or -threshold 50%",
        picture.name());
  }
  return bits;
}

NodePtr white_above(const NodePtr& gray, int level) {
  if (level >= 255) return plan::threshold(gray, {{255}, {0}});
  return plan::threshold(gray, {.least = {static_cast<std::uint8_t>(level + 1)}});
}

NodePtr leptonica_bytes(const NodePtr& picture) {
  if (picture->layout.type != SampleType::U16) return plan::levels_as(picture, SampleType::U8);
  const NodePtr high = plan::point(picture, [](Pixel pixel) {
    for (Value& level : pixel) level = floor(fma(level, plan::kU16PerLevel, 0.5) * (1.0 / 256));
    return pixel;
  });
  return plan::levels_as(high, SampleType::U8);
}

NodePtr leptonica_gray(const NodePtr& picture, const GrayWeights& weights) {
  NodePtr bytes = leptonica_bytes(picture);
  if (bytes->layout.channels == 1) return bytes;
  const NodePtr gray = plan::point(bytes, [&](const Pixel& p) {
    if (p.size() < 3) return Pixel{p[0]};
    const Value sum = (p[0] * weights[0] + p[1] * weights[1]) + p[2] * weights[2];
    return Pixel{if_less(sum, 0.5, 0, sum)};  // adding a half in floats rounds the last below it up
  });
  return plan::levels_as(gray, SampleType::U8);
}

std::optional<Resolution> dots_per_inch(const Picture& picture, const Settings& settings) {
  std::optional<Resolution> given = picture.metadata.resolution;
  if (settings.density) {
    const bool metric = settings.units == ResolutionUnit::PerCentimetre;
    // Turning or resampling since then has changed the picture's copy.
    given = given.value_or(*settings.density);
    given->unit = metric ? ResolutionUnit::PerCentimetre : ResolutionUnit::PerInch;
  }
  if (!given || given->unit == ResolutionUnit::None) return std::nullopt;
  const double factor = given->unit == ResolutionUnit::PerCentimetre ? 2.54 : 1;
  return Resolution{given->x * factor, given->y * factor, ResolutionUnit::PerInch};
}

int page_dpi(Picture& picture, const Settings& settings) {
  const std::optional<Resolution> known = dots_per_inch(picture, settings);
  const double dpi = known ? std::round(known->y) : 0;
  if (dpi >= 70 && dpi <= 2400) return static_cast<int>(dpi);
  const std::string assumption = fmt::format(
      "{}, so 300 dpi is assumed; -density overrides that",
      known ? fmt::format("{} dpi is outside 70 to 2400", dpi) : "it has no resolution");
  picture.findings.push_back(assumption);
  if (settings.files.warn) settings.files.warn(fmt::format("{}: {}", picture.name(), assumption));
  return 300;
}

}  // namespace pixwind::ops
