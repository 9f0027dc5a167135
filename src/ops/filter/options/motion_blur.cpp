#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/filter/correlate.h"
#include "ops/filter/gaussian.h"
#include "ops/filter/weighted_sum.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

// The last bit of std::hypot differs between versions of glibc and between processors, and here it
// moves taps. This is a square root and one step of Newton's method, with the residue h² − a² − b²
// expanded so that little cancels, as Borges does. It gives what ImageMagick gets on today's
// x86-64.
double length_of_streak(double x, double y) {
  const double a = std::max(std::abs(x), std::abs(y));
  const double b = std::min(std::abs(x), std::abs(y));
  const double h = std::sqrt(a * a + b * b);
  const bool is_diagonal = h <= 2 * b;
  const double d = h - (is_diagonal ? b : a);
  const double residue = is_diagonal ? a * (2 * d - a) + (d - 2 * (a - b)) * d
                                     : 2 * d * (a - 2 * b) + ((4 * d - b) * b + d * d);
  return h - residue / (2 * h);
}

// The doubles are in ImageMagick's exact form, since multiples of 30° hit ties.
std::vector<plan::Convolve::Tap> streak(const Gaussian& gaussian, double degrees) {
  std::vector<double> weights(2 * gaussian.half_width_rounded_up(1) + 1);
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = gaussian.at(static_cast<double>(i));
  weights = normalised(std::move(weights));

  const double angle = std::numbers::pi * degrees / 180;
  const double p = static_cast<double>(weights.size()) * std::cos(angle);
  const double q = static_cast<double>(weights.size()) * std::sin(angle);
  const double length = length_of_streak(p, q);
  std::vector<plan::Convolve::Tap> taps;
  // Half the taps lie past four sigmas. Those too small to show even under a faint alpha go.
  for (int i = 0; i < std::ssize(weights) && weights[i] > 1e-10 * weights[0]; ++i) {
    const int dx = static_cast<int>(std::ceil(i * p / length - 0.5));
    const int dy = static_cast<int>(std::ceil(i * q / length - 0.5));
    if (taps.empty() || taps.back().dx != dx || taps.back().dy != dy) taps.push_back({dx, dy, 0});
    taps.back().weight += static_cast<float>(weights[i]);
  }
  return taps;
}

Action parse_motion_blur(Words words) {
  const Numbers n = parse_numbers(words[0], "RADIUSxSIGMA+ANGLE, such as 0x8+30", 3);
  const Gaussian gaussian = Gaussian::from(n);
  in_range(gaussian.sigma, 0, 1000, "sigma");
  return each_picture([taps = streak(gaussian, in_range(n.get(2, 0), -1e6, 1e6, "the angle"))](
                          Picture& picture, const Settings& settings) {
    const Border border = premultiplied_border(settings.border(), picture.layout());
    const Transform sum = [&](const plan::NodePtr& in) { return correlate(in, taps, border); };
    picture.set_computed(WeightedSum{sum, picture.selection()}.apply(picture.node));
  });
}

}  // namespace

void declare_motion_blur(Options& options) {
  options.push_back({
      .name = "-motion-blur",
      .arguments = "RADIUSxSIGMA+ANGLE",
      .summary = "Blur to one side, as motion does",
      .details = "At an ANGLE of 0 degrees the streaks trail to the left; it turns clockwise.",
      .calls =
          [] {
            return Calls{{"{radius}x{sigma}{+:angle}",
                          {real("sigma", "The strength, in pixels"),
                           real("angle", "In degrees, clockwise", 0),
                           real("radius", "How far the taps reach; 0 lets sigma decide", 0)}}};
          },
      .parse = parse_motion_blur,
  });
}

}  // namespace pixwind::ops
