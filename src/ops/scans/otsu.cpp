#include "ops/scans/otsu.h"

#include <cmath>
#include <numeric>

#include "base/fail.h"
#include "codecs/formats.h"
#include "ops/geometry/framing.h"
#include "ops/scans/bilevel.h"

namespace pixwind::ops {
namespace {

using Polarity = OtsuChannel::Ink;

std::int64_t count_up_to(const Histogram& histogram, int last) {
  return std::accumulate(histogram.begin(), histogram.begin() + last + 1, std::int64_t{0});
}

// A channel is decisive if one class holds under a quarter of the pixels, which are then the ink.
// If none is, the most lopsided one decides.
std::vector<OtsuChannel> judge_channels(const std::vector<Histogram>& histograms) {
  std::vector<OtsuChannel> channels(histograms.size());
  OtsuChannel* fallback = nullptr;
  Polarity fallback_ink = Polarity::None;
  std::int64_t largest_class = 0;
  bool decided = false;
  for (std::size_t c = 0; c < channels.size(); ++c) {
    channels[c].threshold = otsu_threshold(histograms[c]);
    if (channels[c].threshold < 0) continue;
    const std::int64_t all = count_up_to(histograms[c], 255);
    const std::int64_t dark = count_up_to(histograms[c], channels[c].threshold);
    const Polarity minority = 2 * dark < all ? Polarity::AtOrBelow : Polarity::Above;
    if (4 * dark < all || 4 * dark > 3 * all) {
      channels[c].ink = minority;
      decided = true;
    } else if (std::max(dark, all - dark) > largest_class) {
      largest_class = std::max(dark, all - dark);
      fallback = &channels[c];
      fallback_ink = minority;
    }
  }
  if (!decided && fallback != nullptr) fallback->ink = fallback_ink;
  return channels;
}

// Leptonica's blend mixes floats and doubles, so it is a table, by alpha and value.
plan::NodePtr blended_with_white(const plan::NodePtr& bytes) {
  static const auto table = [] {
    auto levels = std::make_shared<std::vector<float>>();
    for (int alpha = 0; alpha < 256; ++alpha) {
      const float share = static_cast<float>(alpha) / 255;
      for (int value = 0; value < 256; ++value) {
        levels->push_back(std::trunc((1.0 - share) * 255 + share * static_cast<float>(value)));
      }
    }
    return levels;
  }();
  const plan::NodePtr blended = plan::point(bytes, [](plan::Pixel pixel) {
    const plan::Value alpha = pixel.back();
    pixel.pop_back();
    for (plan::Value& value : pixel) value = lookup(table, fma(alpha, 256, value));
    return pixel;
  });
  return plan::levels_as(blended, SampleType::U8);
}

}  // namespace

std::vector<Histogram> byte_histograms(const plan::NodePtr& bytes, plan::Evaluator& evaluator) {
  const std::vector<std::uint32_t> counts = evaluator.tally(bytes).counts;
  std::vector<Histogram> histograms(bytes->layout.channels);
  for (std::size_t c = 0; c < histograms.size(); ++c) {
    std::copy_n(&counts[256 * c], 256, histograms[c].begin());
  }
  return histograms;
}

int otsu_threshold(const Histogram& histogram) {
  double all = 0;
  double sum = 0;
  for (int value = 0; value < 256; ++value) {
    all += histogram[value];
    sum += 1.0 * value * histogram[value];
  }
  int best = -1;
  double best_score = 0;
  double dark = 0;
  double dark_sum = 0;
  for (int value = 0; value < 255; ++value) {
    dark += histogram[value];
    dark_sum += 1.0 * value * histogram[value];
    if (dark == 0 || dark == all) continue;
    // Ties are common, and fall as Tesseract's do only in this order of products.
    const double gap = (sum - dark_sum) / (all - dark) - dark_sum / dark;
    const double score = gap * ((gap * dark) * (all - dark));
    if (best < 0 || score > best_score) std::tie(best, best_score) = std::pair(value, score);
  }
  return best;
}

std::vector<OtsuChannel> apply_otsu(Picture& picture, plan::Evaluator& evaluator) {
  if (picture.layout().type == SampleType::Bit) return {{0, Polarity::AtOrBelow}};
  plan::NodePtr bytes = leptonica_bytes(picture.node);
  if (bytes->layout.has_alpha() &&
      codecs::format_of(picture.metadata).habits.leptonica_blends_alpha) {
    bytes = blended_with_white(bytes);
  }
  bytes = evaluator.compute(bytes);
  std::vector<OtsuChannel> channels = judge_channels(byte_histograms(bytes, evaluator));
  plan::Threshold paper;
  for (std::size_t c = 0; c < channels.size(); ++c) {
    if (channels[c].ink == Polarity::AtOrBelow) paper.least[c] = channels[c].threshold + 1;
    if (channels[c].ink == Polarity::Above) paper.most[c] = channels[c].threshold;
  }
  set_bilevel(picture, plan::threshold(bytes, paper));
  return channels;
}

void keep_region(Picture& picture, const Rectangle& region) {
  const Layout& layout = picture.layout();
  const auto [x, y, width, height] = region;
  if (x < 0 || y < 0 || width < 1 || height < 1 || width > layout.width - x ||
      height > layout.height - y) {
    fail_usage("the rectangle {}x{}{:+}{:+} does not lie inside the {}x{} page", width, height, x,
               y, layout.width, layout.height);
  }
  picture.node = window(picture.node, {.width = width, .height = height, .x = x, .y = y});
  picture.page = {width, height};
}

}  // namespace pixwind::ops
