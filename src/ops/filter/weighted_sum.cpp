#include "ops/filter/weighted_sum.h"

#include "plan/alpha_weights.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;
using plan::Value;

Pixel finished(Pixel sums, double bias) {
  if (sums.size() % 2 == 0) return plan::unweighed(sums, bias);
  for (Value& sum : sums) sum = sum + bias;
  return sums;
}

}  // namespace

plan::NodePtr WeightedSum::apply(const plan::NodePtr& picture) const {
  const auto kept = [&] { return unselected ? unselected(picture) : picture; };
  if (selection.none()) return kept();

  const bool has_alpha = picture->layout.has_alpha();
  plan::NodePtr result = sum(has_alpha ? plan::point(picture, plan::weighed_by_alpha) : picture);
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
