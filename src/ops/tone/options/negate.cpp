#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

void negate(Picture& picture, const Settings& /*settings*/) {
  picture.node = map_selected(picture, [](plan::Value level, int) { return plan::kWhite - level; });
}

void negate_grays(Picture& picture, const Settings& settings) {
  const plan::NodePtr before = picture.node;
  negate(picture, settings);
  if (before->layout.channels < 3) return;
  picture.node = plan::point({before, picture.node}, [](std::span<const plan::Pixel> in) {
    plan::Pixel out = in[0];
    const plan::Value tint = abs(out[0] - out[1]) + abs(out[1] - out[2]);
    for (std::size_t c = 0; c < out.size(); ++c) out[c] = if_less(0, tint, in[0][c], in[1][c]);
    return out;
  });
}

}  // namespace

void declare_negate(Options& options) {
  options.push_back({
      .name = "-negate",
      .summary = "Replace each sample by its opposite",
      .details = "Alpha too, unless -channel RGB is set.",
      .parse = [](Words) { return each_picture(negate); },
  });
  options.push_back({
      .name = "+negate",
      .summary = "Negate only the gray pixels",
      .call_name = "negate_grays",
      .parse = [](Words) { return each_picture(negate_grays); },
  });
}

}  // namespace pixwind::ops
