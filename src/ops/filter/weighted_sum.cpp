#include "ops/filter/weighted_sum.h"

#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

// Colour times alpha in levels, without the division by 255, which cancels in the end.
Pixel premultiplied(const Pixel& pixel) {
  Pixel result = pixel;
  for (std::size_t c = 0; c + 1 < pixel.size(); ++c) result[c] = pixel[c] * pixel.back();
  return result;
}

Pixel finished(const Pixel& sums, double bias) {
  Pixel result;
  const bool has_alpha = sums.size() % 2 == 0;
  if (!has_alpha) {
    for (const Value& sum : sums) result.push_back(sum + bias);
    return result;
  }
  constexpr double kLeastAlpha = 1e-12 * plan::kWhite;
  const Value inverse = 1 / if_less(abs(sums.back()), kLeastAlpha, kLeastAlpha, sums.back());
  for (std::size_t c = 0; c + 1 < sums.size(); ++c) {
    result.push_back((sums[c] + bias * plan::kWhite) * inverse);
  }
  result.push_back(sums.back() + bias);
  return result;
}

}  // namespace

plan::NodePtr WeightedSum::apply(const plan::NodePtr& picture) const {
  const auto kept = [&] { return unselected ? unselected(picture) : picture; };
  if (selection.none()) return kept();

  const bool has_alpha = picture->layout.has_alpha();
  plan::NodePtr result = sum(has_alpha ? plan::point(picture, premultiplied) : picture);
  if (has_alpha || bias != 0) {
    plan::Node node = *plan::point(result, [&](const Pixel& sums) { return finished(sums, bias); });
    if (has_alpha && bias == 0) std::get<plan::Point>(node.primitive).undoes_alpha_weights = true;
    result = std::make_shared<const plan::Node>(std::move(node));
  }
  return selection.all() ? result : mix_channels(selection, result, kept());
}

bool passes_can_merge(const Layout& layout, const Selection& selection) {
  return !layout.has_alpha() || selection[layout.channels - 1];
}

Border premultiplied_border(Border border, const Layout& layout) {
  if (!layout.has_alpha()) return border;
  for (double* colour : {&border.fill.red, &border.fill.green, &border.fill.blue}) {
    *colour *= border.fill.alpha;
  }
  return border;
}

}  // namespace pixwind::ops
