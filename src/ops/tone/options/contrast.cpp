#include <cmath>

#include "ops/arguments/arguments.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

Action contrast(double sign) {
  return each_picture([sign](Picture& picture, const Settings&) { step_contrast(picture, sign); });
}

Action parse_brightness_contrast(Words words) {
  const Numbers n = parse_numbers(words[0], "BRIGHTNESSxCONTRAST, such as 10x25", 2);
  const double shift = in_range(n.get(0, 0), -1e6, 1e6, "the brightness") / 100 - 0.5;
  const double amount = in_range(n.get(1, 0), -1e6, 1e6, "the contrast");
  const double slope = amount < 0 ? 1 + amount / 100 : 100 * safe_inverse(100 - amount);
  return apply_curve([=](plan::Value x) { return fma(x + shift, slope, 0.5); }, Palette::Lost);
}

Action parse_sigmoidal(const std::string& text, bool inverse) {
  using plan::Value;
  const Numbers n = parse_numbers(text, "STRENGTHxMIDPOINT, such as 5x50%", 2);
  const double strength = in_range(n.get(0, 0), 0, 1e4, "the strength");
  const double middle = n.values[1] ? *n.values[1] / (n.has('%') ? 100 : kQuantumRange) : 0.5;
  in_range(100 * middle, -100, 200, "the midpoint, in percent,");
  const double low = std::tanh(-strength * middle / 2);
  const double high = std::tanh(strength * (1 - middle) / 2);
  // Below this, the curve is within a 16-bit step of a straight line, and floats would cancel.
  if (strength < 0.02) return apply_curve([](Value x) { return x; }, Palette::Kept);
  if (!inverse) {
    const double scale = safe_inverse(high - low);
    return apply_curve([=](Value x) { return (tanh((x - middle) * (strength / 2)) - low) * scale; },
                       Palette::Kept);
  }
  // atanh(t) from 1 + t and 1 − t, each formed without cancelling.
  const auto curve = [=](Value x) {
    const Value above = clamp(fma(x, high - low, 1 + low), 1e-12, 2);
    const Value below = clamp(fma(1 - x, high - low, 1 - high), 1e-12, 2);
    return fma(log(above / below), 1 / strength, middle);
  };
  return apply_curve(curve, Palette::Kept);
}

Calls sigmoidal_calls() {
  return Calls{{"{strength}x{midpoint_percent}%",
                {real("strength", "3 is mild, and 20 a lot"),
                 real("midpoint_percent", "The level where the curve is steepest", 50)}}};
}

}  // namespace

void declare_contrast(Options& options) {
  options.push_back({
      .name = "-contrast",
      .summary = "Raise the contrast by one step",
      .parse = [](Words) { return contrast(1); },
  });
  options.push_back({
      .name = "+contrast",
      .summary = "Lower the contrast by one step",
      .call_name = "reduce_contrast",
      .parse = [](Words) { return contrast(-1); },
  });
  options.push_back({
      .name = "-brightness-contrast",
      .arguments = "BRIGHTNESSxCONTRAST",
      .summary = "Shift and scale the values",
      .details = "Both run from -100 to 100, and 0 changes nothing.",
      .calls =
          [] {
            return Calls{{"{brightness}x{contrast}",
                          {real("brightness", "From -100 to 100"),
                           real("contrast", "From -100 to 100", 0)}}};
          },
      .parse = parse_brightness_contrast,
  });
  options.push_back({
      .name = "-sigmoidal-contrast",
      .arguments = "STRENGTHxMIDPOINT",
      .summary = "Raise the contrast along an S curve",
      .details = "A STRENGTH of 3 is mild and 20 a lot. MIDPOINT is 50% if left out.",
      .differences = "5% keeps the midpoint at 50%, where ImageMagick gives black.",
      .calls = sigmoidal_calls,
      .parse = [](Words words) { return parse_sigmoidal(words[0], false); },
  });
  options.push_back({
      .name = "+sigmoidal-contrast",
      .arguments = "STRENGTHxMIDPOINT",
      .summary = "Lower the contrast along an S curve",
      .details = "The reverse of -sigmoidal-contrast.",
      .call_name = "inverse_sigmoidal_contrast",
      .calls = sigmoidal_calls,
      .parse = [](Words words) { return parse_sigmoidal(words[0], true); },
  });
}

}  // namespace pixwind::ops
