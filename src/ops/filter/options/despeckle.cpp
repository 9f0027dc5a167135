#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

void despeckle(Picture& picture, const Settings& /*settings*/) {
  // Samples move by whole levels, and ties decide. Finer pictures work in 16-bit units, in which
  // both the samples and the steps are whole numbers.
  const SampleType own = picture.layout().type;
  const SampleType type = plan::has_whole_levels(own) ? SampleType::U8 : own;
  const double step = type == SampleType::U8 ? 1 : plan::kU16PerLevel;
  const auto each_sample = [&](const plan::NodePtr& in, const ToneCurve& formula) {
    return type == SampleType::U8 ? in : map_samples(in, formula);
  };

  plan::NodePtr node = each_sample(picture.node, [&](plan::Value level) {
    return type == SampleType::U16 ? floor(fma(level, step, 0.5)) : level * step;
  });
  for (const auto [dx, dy] : {std::array{0, 1}, {1, 0}, {1, 1}, {-1, 1}}) {
    node = plan::despeckle(node, {dx, dy, static_cast<float>(step)});
  }
  node = each_sample(node, [](plan::Value units) { return units * plan::kLevelsPerU16; });
  picture.set_computed(mix_channels(picture.selection(), node, picture.node));
}

}  // namespace

void declare_despeckle(Options& options) {
  options.push_back({
      .name = "-despeckle",
      .summary = "Reduce speckle while keeping edges",
      .details = "Crimmins' filter. It takes everything outside the picture for black, which "
                 "darkens the rim a little.",
      .parse = [](Words) { return each_picture(despeckle); },
  });
}

}  // namespace pixwind::ops
