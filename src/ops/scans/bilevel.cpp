#include "ops/scans/bilevel.h"

#include <algorithm>

#include "base/fail.h"
#include "plan/samples.h"

namespace pixwind::ops {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

void set_gray(Picture& picture, NodePtr result, int depth) {
  if (picture.layout().colour_channels() != 1) picture.metadata.icc.clear();
  picture.node = std::move(result);
  picture.depth = depth;
  picture.metadata.palette_class = false;
  picture.in_stored_space = false;
  picture.has_folded_colours = false;
}

void set_bilevel(Picture& picture, const NodePtr& result) {
  set_gray(picture, plan::levels_as(result, SampleType::Bit), std::min(picture.depth, 8));
}

bool is_black_and_white(std::span<const std::uint32_t> counts) {
  return std::ranges::all_of(counts.subspan(1, 254), [](auto count) { return count == 0; });
}

NodePtr bits_of(const Picture& picture, plan::Evaluator& evaluator) {
  const Layout& layout = picture.layout();
  if (layout.type == SampleType::Bit) return picture.node;
  NodePtr gray = evaluator.hold(picture.node);
  if (layout.channels > 1 || layout.type != SampleType::U8) {
    // Mid-gray marks a pixel that is neither. Arithmetic may have left a sample a little off.
    gray = plan::point(gray, [&](const Pixel& pixel) {
      const Value level = if_less(pixel[0], 128, 0, plan::kWhite);
      Value error = layout.has_alpha() ? abs(pixel.back() - plan::kWhite) : 0;
      for (int c = 0; c < layout.colour_channels(); ++c) {
        error = max(error, abs(clamp(pixel[c], 0, plan::kWhite) - level));
      }
      return Pixel{if_less(error, plan::kLevelsPerU16 / 2, level, 128)};
    });
  }
  if (!is_black_and_white(evaluator.tally(plan::levels_as(gray, SampleType::U8)).counts)) {
    fail_usage(
        "{} is not bilevel: threshold it first, with -otsu, -sauvola 51x0.34 or -threshold 50%",
        picture.name());
  }
  return plan::levels_as(gray, SampleType::Bit);
}

NodePtr white_above(const NodePtr& gray, int level) {
  if (level >= 255) return plan::threshold(gray, {{255}, {0}});
  return plan::threshold(gray, {.least = {static_cast<std::uint8_t>(level + 1)}});
}

NodePtr negative(const NodePtr& picture) {
  return plan::levels_as(map_samples(picture, [](Value level) { return plan::kWhite - level; }),
                         picture->layout.type);
}

NodePtr leptonica_bytes(const NodePtr& picture) {
  if (picture->layout.type != SampleType::U16) return plan::levels_as(picture, SampleType::U8);
  const NodePtr high = map_samples(picture, [](Value level) {
    return floor(fma(level, plan::kU16PerLevel, 0.5) * (1.0 / 256));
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

}  // namespace pixwind::ops
