#include "ops/tone/tone.h"

#include <cmath>

#include "ops/job/seeds.h"
#include "plan/random.h"

namespace pixwind::ops {

using plan::Pixel;
using plan::Value;

plan::NodePtr map_selected(const Picture& picture,
                           const std::function<Value(Value, int)>& formula) {
  const Selection selection = picture.selection();
  if (selection.none()) return picture.node;
  return plan::point(picture.node, [&](Pixel pixel) {
    for (int c = 0; c < selection.count; ++c) {
      if (selection[c]) pixel[c] = formula(pixel[c], c);
    }
    return pixel;
  });
}

plan::NodePtr map_colours(const plan::NodePtr& picture,
                          const std::function<Pixel(const Pixel&)>& formula) {
  return plan::point(picture, [&](const Pixel& in) {
    Pixel out = formula({in.begin(), in.begin() + picture->layout.colour_channels()});
    if (picture->layout.has_alpha()) out.push_back(in.back());
    return out;
  });
}

Action apply_curve(ToneCurve curve, Palette palette) {
  return each_picture([curve = std::move(curve), palette](Picture& picture, const Settings&) {
    picture.set_recoloured(map_selected(
        picture, [&](Value level, int) { return curve(to_unit(level)) * plan::kWhite; }));
    if (palette == Palette::Lost) picture.metadata.palette_class = false;
  });
}

std::uint32_t next_noise_layer(Picture& picture, const Settings& settings) {
  const std::uint32_t seed = settings.seed ? *settings.seed : fresh_seed();
  return plan::scramble(plan::scramble(seed) + picture.noise_layers++);
}

double safe_inverse(double value) {
  return std::fabs(value) < 1e-12 ? (value < 0 ? -1e12 : 1e12) : 1 / value;
}

Value signed_power(Value x, double power) {
  if (power == 1) return x;
  const Value size = pow(abs(x), power);
  return std::fmod(power, 2) == 0 ? size : if_less(x, 0, 0 - size, size);
}

Value srgb_decoded(Value level) {
  const Value curved =
      pow(fma(level, 1 / (1.055 * plan::kWhite), 0.055 / 1.055), 2.4) * plan::kWhite;
  return if_less(0.0404482362771076 * plan::kWhite, level, curved, level * (1 / 12.92));
}

Value srgb_encoded(Value level) {
  const Value curved =
      fma(pow(to_unit(level), 1 / 2.4), 1.055 * plan::kWhite, -0.055 * plan::kWhite);
  return if_less(0.0031306684425005883 * plan::kWhite, level, curved, level * 12.92);
}

}  // namespace pixwind::ops
