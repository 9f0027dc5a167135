#include <algorithm>

#include "ops/arguments/arguments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

// How much of white noise's strength lands in each scale.
constexpr std::array kNoiseAtScale{0.8002, 0.2735, 0.1202, 0.0585, 0.0291};

plan::NodePtr next_coarser(const plan::NodePtr& finer, int spacing) {
  plan::Filter hat{plan::Axis::Y, {0.25F, 0.5F, 0.25F}, -spacing, spacing, plan::Edge::Reflect};
  const plan::NodePtr down = plan::filter(finer, hat, finer->layout.height);
  hat.axis = plan::Axis::X;
  return plan::filter(down, hat, finer->layout.width);
}

Action parse_wavelet_denoise(Words words) {
  const Numbers n = parse_numbers(words[0], "THRESHOLDxSOFTNESS, such as 5%", 2);
  const double threshold = in_range(n.get(0, 0), 0, 1e9, "the threshold") * plan::kWhite /
                           (n.has('%') ? 100 : kQuantumRange);
  const double softness = in_range(n.get(1, 0), -1e3, 1e3, "the softness");

  return each_picture([=](Picture& picture, const Settings&) {
    const Layout layout = picture.layout();
    std::vector<plan::NodePtr> scales{picture.node};
    for (int j = 0; j < std::ssize(kNoiseAtScale) && 1 << j < std::min(layout.width, layout.height);
         ++j) {
      scales.push_back(next_coarser(scales.back(), 1 << j));
    }
    // The detail between two scales is noise as far as it stays within that scale's limit.
    picture.set_computed(plan::point(scales, [&](std::span<const plan::Pixel> in) {
      plan::Pixel out = in[0];
      for (int c = 0; c < layout.colour_channels(); ++c) {
        for (std::size_t j = 0; j + 1 < in.size(); ++j) {
          const double limit = threshold * kNoiseAtScale[j];
          out[c] = fma(clamp(in[j][c] - in[j + 1][c], -limit, limit), softness - 1, out[c]);
        }
      }
      return out;
    }));
  });
}

}  // namespace

void declare_wavelet_denoise(Options& options) {
  options.push_back({
      .name = "-wavelet-denoise",
      .arguments = "THRESHOLDxSOFTNESS",
      .summary = "Remove noise, scale by scale",
      .details = "THRESHOLD is the strength of the noise, out of 65535 or as a percentage. "
                 "SOFTNESS, from 0 (the\n"
                 "default) to 1, is the share of it that stays.",
      .differences =
          "A % scales only the threshold, where ImageMagick scales the softness too.\n"
          "A picture with a side under 32 is mirrored, where ImageMagick reads beyond its lines.",
      .calls =
          [] {
            return Calls{{"{threshold_percent}%x{softness}",
                          {real("threshold_percent", "The strength of the noise"),
                           real("softness", "The share of it that stays, from 0 to 1", 0)}}};
          },
      .parse = parse_wavelet_denoise,
  });
}

}  // namespace pixwind::ops
