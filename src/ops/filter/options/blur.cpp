#include "ops/filter/convolution.h"
#include "ops/filter/correlate.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

void blur(Picture& picture, const Gaussian& gaussian, const Settings& settings) {
  picture.set_computed(Convolution(picture, settings).blurred(gaussian));
}

void gaussian_blur(Picture& picture, const Gaussian& gaussian, const Settings& settings) {
  const Convolution convolution(picture, settings);
  const std::vector<double> taps = gaussian.samples(gaussian.half_width(2));
  if (convolution.scales()) {
    const Kernel kernel = Kernel::product(taps, settings.limits());
    picture.set_computed(convolution.run(std::array{convolution.scaled(kernel)}));
    return;
  }
  picture.set_computed(convolution.run([&](const plan::NodePtr& in, const Border& border) {
    return correlate_both_ways(in, taps, border);
  }));
}

// The kernel is (1 + gain) at the centre, less `gain` times a Gaussian: two 1-D passes and a
// difference instead of a square of taps.
void sharpen(Picture& picture, const Gaussian& gaussian, const Settings& settings) {
  const Convolution convolution(picture, settings);
  const int half = gaussian.half_width_rounded_up(2);
  const std::vector<double> taps = gaussian.samples(half);
  const double gain = 1 / (1 + taps[half] * taps[half]);
  if (convolution.scales()) {
    Kernel kernel = Kernel::product(taps, settings.limits());
    kernel.scale(-gain, -gain);
    kernel.at(half, half) += 1 + gain;
    picture.set_computed(convolution.run(std::array{convolution.scaled(kernel)}));
    return;
  }
  picture.set_computed(convolution.run([&](const plan::NodePtr& in, const Border& border) {
    return plan::point({in, correlate_both_ways(in, taps, border)},
                       [&](std::span<const plan::Pixel> p) {
                         plan::Pixel out;
                         for (std::size_t c = 0; c < p[0].size(); ++c)
                           out.push_back(fma(gain, p[0][c] - p[1][c], p[0][c]));
                         return out;
                       });
  }));
}

Option gaussian_option(std::string_view name, std::string_view summary, std::string_view details,
                       void (*change)(Picture&, const Gaussian&, const Settings&)) {
  return {
      .name = name,
      .arguments = "RADIUSxSIGMA",
      .summary = summary,
      .details = fmt::format(
          "{}SIGMA, in pixels, sets the strength and is 1 if left out. A RADIUS of 0 lets SIGMA\n"
          "decide how far the taps reach.",
          details),
      .calls = gaussian_calls,
      .parse = [change](Words words) {
        const Gaussian gaussian =
            Gaussian::from(parse_numbers(words[0], "RADIUSxSIGMA, such as 0x2", 4));
        return each_picture([=](Picture& picture, const Settings& settings) {
          change(picture, gaussian, settings);
        });
      }};
}

}  // namespace

void declare_blur(Options& options) {
  options.push_back(gaussian_option("-blur", "Blur with a Gaussian", "", blur));
  options.push_back(gaussian_option(
      "-gaussian-blur", "Blur with a Gaussian sampled at pixel centres",
      "Here it is as fast as -blur, and differs from it only for a small SIGMA.\n", gaussian_blur));
  options.push_back(gaussian_option("-sharpen", "Sharpen by subtracting a Gaussian", "", sharpen));
}

}  // namespace pixwind::ops
