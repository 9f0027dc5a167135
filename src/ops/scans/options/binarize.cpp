#include <algorithm>
#include <cmath>

#include "ops/arguments/arguments.h"
#include "ops/job/option.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/otsu.h"

namespace pixwind::ops {
namespace {

Action parse_gray_weights(Words words) {
  const std::vector<double> given = parse_list(words[0]);
  if (given.size() != 3) fail_usage("expected three weights, such as 0.3,0.5,0.2");
  GrayWeights weights{};
  for (int c = 0; c < 3; ++c)
    weights[c] = static_cast<float>(in_range(given[c], 0, 1e9, "a weight"));
  const float sum = (weights[0] + weights[1]) + weights[2];
  if (sum == 0) {
    weights = kLeptonicaWeights;
  } else if (std::fabs(sum - 1.0) > 0.0001) {
    for (float& weight : weights) weight /= sum;
  }
  return each_picture([weights](Picture& picture, const Settings&) {
    if (picture.layout().type == SampleType::Bit) return;
    set_gray(picture, leptonica_gray(picture.node, weights), 8);
  });
}

Rectangle parse_rectangle(std::string_view text) {
  const Numbers n = parse_numbers(text, "otsu:region=WIDTHxHEIGHT+X+Y", 4);
  const auto part = [&](int place) {
    return static_cast<int>(in_range(n.get(place, 0), -1e9, 1e9, "otsu:region"));
  };
  return {part(2), part(3), part(0), part(1)};
}

void otsu_page(Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
  if (const auto region = settings.defines().text("otsu:region")) {
    keep_region(picture, parse_rectangle(*region));
  }
  std::string rules;
  for (const auto [threshold, ink] : apply_otsu(picture, evaluator)) {
    if (!rules.empty()) rules += ", ";
    rules += ink == OtsuChannel::Ink::None    ? "no part"
             : ink == OtsuChannel::Ink::Above ? fmt::format("ink above {}", threshold)
                                              : fmt::format("ink at or below {}", threshold);
  }
  picture.findings.push_back("-otsu, by channel: " + rules);
}

// Leptonica's threshold grows with the variance, and that with the sum of squares Q. So for each
// mean and value there is a least Q that makes the pixel ink, and comparing with it is exact.
plan::Sauvola sauvola_with_limits(int radius, float factor) {
  constexpr int kLargestVariance = 128 * 128 + 512;  // with room for a mean that was rounded down
  plan::Sauvola sauvola{radius};
  const int area = sauvola.side() * sauvola.side();
  const auto mean_square = [&](std::uint64_t sum) {
    return static_cast<int>(std::floor(static_cast<double>(sum) * (1.0 / area) + 0.5));
  };
  auto limits = std::make_shared<std::vector<std::uint64_t>>(256 * 256, ~std::uint64_t{0});
  for (int mean = 0; mean < 256; ++mean) {
    const auto threshold = [&](int variance) {
      const float deviation = std::sqrt(static_cast<float>(variance));
      return static_cast<int>(mean * (1.0 - factor * (1.0 - deviation / 128.0)));
    };
    const int lowest = std::max(threshold(0), 0);
    std::fill_n(&(*limits)[256 * mean], lowest, 0);
    for (int value = lowest, last = std::min(threshold(kLargestVariance), 256); value < last;
         ++value) {
      const double deviation = 128 * (1 - (1 - (value + 1.0) / mean) / factor);
      int variance = std::clamp(static_cast<int>(deviation * deviation), 1, kLargestVariance);
      while (threshold(variance) <= value) ++variance;
      while (threshold(variance - 1) > value) --variance;
      const int wanted = variance + mean * mean;
      auto sum = static_cast<std::uint64_t>((wanted - 0.5) * area);
      while (mean_square(sum) < wanted) ++sum;
      while (mean_square(sum - 1) >= wanted) --sum;
      (*limits)[256 * mean + value] = sum;
    }
  }
  sauvola.limits = std::move(limits);
  return sauvola;
}

Action parse_sauvola(Words words) {
  const Numbers n = parse_numbers(words[0], "WINDOWxFACTOR, such as 51x0.34", 2);
  const double side = in_range(n.get(0, 0), 5, 2 * plan::Sauvola::kLargestRadius + 1, "the window");
  if (std::fmod(side, 2) != 1)
    fail_usage("the window must be an odd number of pixels, not {}", side);
  const auto factor = static_cast<float>(in_range(n.get(1, 0.34), 0, 10, "the factor"));
  return each_picture([sauvola = sauvola_with_limits(static_cast<int>(side) / 2, factor)](
                          Picture& picture, const Settings&) {
    set_bilevel(picture, plan::sauvola(leptonica_gray(picture.node), sauvola));
  });
}

}  // namespace

void declare_binarize(Options& options) {
  options.push_back({
      .name = "-gray-weights",
      .arguments = "R,G,B",
      .summary = "Make 8-bit gray with these weights, as Leptonica does",
      .details = "The weights are scaled to sum to 1; 0,0,0 means 0.3,0.5,0.2. Alpha is dropped.",
      .calls =
          [] {
            return Calls{{"{red},{green},{blue}",
                          {real("red", "Its weight"), real("green", "Its weight"),
                           real("blue", "Its weight")}}};
          },
      .parse = parse_gray_weights,
  });
  options.push_back({
      .name = "-otsu",
      .summary = "Make a page bilevel by Tesseract's global threshold",
      .details =
          "Each channel gets its own threshold, and a pixel is ink if any says so; light text\n"
          "on a dark page becomes ink too. A PNG's alpha is laid over white, while any other\n"
          "alpha votes as a channel. --explain gives the thresholds.\n"
          "-define otsu:region=WxH+X+Y takes that rectangle alone.",
      .parse = [](Words) { return each_picture(otsu_page); },
  });
  options.push_back({
      .name = "-sauvola",
      .arguments = "WINDOWxFACTOR",
      .summary = "Make a page bilevel by Leptonica's local threshold",
      .details =
          "WINDOW is odd, from 5 to 1023. Tesseract uses 99x0.34 at 300 dpi. Ink must be about\n"
          "FACTOR darker than its paper, and solid areas wider than the window turn white.\n"
          "Colour is made gray as by -gray-weights 0,0,0.",
      .calls =
          [] {
            return Calls{{"{window}x{factor}",
                          {integer("window", "Its side in pixels, an odd number"),
                           real("factor", "How much darker than its paper ink must be", 0.34)}}};
          },
      .parse = parse_sauvola,
  });
}

}  // namespace pixwind::ops
