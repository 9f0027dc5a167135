#include "ops/tone/adjustments.h"
#include "ops/tone/colour_models.h"
#include "ops/tone/moments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

// The gray world assumption, in Lab: the mean's cast is taken out of each pixel by its lightness.
void balance_white(Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
  constexpr double kStrength = 1.1;  // ImageMagick's
  std::optional<LevelRange> vibrance;
  if (const auto text = settings.defines().text("white-balance:vibrance")) {
    const Numbers n = parse_numbers(*text, "a white-balance:vibrance such as 5%", 1);
    const double black = n.get(0, 0) * plan::kWhite / (n.has('%') ? 100 : kQuantumRange);
    vibrance = {black, plan::kWhite - black};
  }
  picture.node = evaluator.hold(picture.node);
  enter_colour_model(picture, colour_model("Lab"));
  const std::vector<Moments> moments = moments_of(picture.node, evaluator);
  picture.set_computed(map_colours(picture.node, [&](plan::Pixel lab) {
    for (const int c : {1, 2}) {
      lab[c] = fma(lab[0], -kStrength * (moments[c].mean - 0.5), lab[c]);
    }
    if (vibrance) lab[1] = levelled(lab[1], *vibrance);
    return lab;
  }));
  leave_colour_model(picture);
}

}  // namespace

void declare_white_balance(Options& options) {
  options.push_back({
      .name = "-white-balance",
      .summary = "Take out the cast of the mean colour",
      .details = "-define white-balance:vibrance=5% also strengthens the reds and greens.",
      .parse = [](Words) { return each_picture(balance_white); },
  });
}

}  // namespace pixwind::ops
