#include "ops/describe/statistics.h"

#include <fmt/core.h>
#include <sha2.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "ops/describe/pixels.h"

namespace pixwind::ops {
namespace {

/// Sums of the first four powers of a channel's samples. They are taken from the first sample, so
/// that a flat picture's cancel exactly.
class PowerSums {
 public:
  void add(double level, double weight) {
    if (count_ == 0) origin_ = level;
    count_ += weight;
    for (double& sum : sums_) sum += weight *= level - origin_;
  }

  void describe(Statistics& statistics) const {
    const double m = sums_[0] / count_;
    const double squares = sums_[1] / count_;
    const double cubes = sums_[2] / count_;
    statistics.mean = origin_ + m;
    const double variance = count_ > 1 ? (squares - m * m) * count_ / (count_ - 1) : 0;
    if (variance < 1e-12) return;
    statistics.deviation = std::sqrt(variance);
    statistics.skewness =
        (cubes - 3 * m * squares + 2 * m * m * m) / (variance * statistics.deviation);
    statistics.kurtosis =
        (sums_[3] / count_ - 4 * m * cubes + 6 * m * m * squares - 3 * m * m * m * m) /
            (variance * variance) -
        3;
  }

 private:
  double origin_ = 0;
  double count_ = 0;
  std::array<double, 4> sums_{};
};

bool fits_depth(std::uint32_t sample, int depth) {
  const double steps = (1 << depth) - 1;
  return std::lround(std::round(sample * steps / 65535) * 65535 / steps) == sample;
}

Statistics statistics_of(std::span<const std::uint32_t> counts, double pixels) {
  const auto step = static_cast<std::uint32_t>(65535 / (counts.size() - 1));
  Statistics statistics;
  PowerSums moments;
  std::vector<std::uint32_t> used;
  double before = 0;
  for (std::uint32_t bin = 0; bin < counts.size(); ++bin) {
    if (counts[bin] == 0) continue;
    const double level = bin * step / 257.0;
    if (used.empty()) statistics.least = level;
    statistics.most = level;
    if (before <= (pixels - 1) / 2) statistics.median = level;
    before += counts[bin];
    moments.add(level, counts[bin]);
    statistics.entropy -= counts[bin] / pixels * std::log(counts[bin] / pixels);
    used.push_back(bin * step);
  }
  statistics.entropy = used.size() > 1 ? statistics.entropy / std::log(used.size()) : 0;
  while (
      !std::ranges::all_of(used, [&](auto value) { return fits_depth(value, statistics.depth); })) {
    ++statistics.depth;
  }
  moments.describe(statistics);
  return statistics;
}

// Computed samples may lie beyond black and white, where a histogram would clip them.
void measure_floats(Picture& picture, plan::Evaluator& evaluator, const plan::Tally& extremes,
                    std::vector<Statistics>& channels) {
  std::vector<PowerSums> moments(channels.size());
  for_each_row(picture, evaluator, "statistics", [&](int, std::span<const float> samples) {
    for (std::size_t i = 0; i < samples.size(); i += moments.size()) {
      for (std::size_t c = 0; c < moments.size(); ++c) moments[c].add(samples[i + c], 1);
    }
  });
  for (std::size_t c = 0; c < channels.size(); ++c) {
    moments[c].describe(channels[c]);
    channels[c].least = extremes.least[c];
    channels[c].most = extremes.most[c];
  }
}

}  // namespace

std::vector<Statistics> channel_statistics(Picture& picture, plan::Evaluator& evaluator) {
  picture.node = evaluator.hold(picture.node);
  const Layout& layout = picture.layout();
  const bool has_floats = layout.type == SampleType::F32;
  const plan::Tally tally =
      evaluator.tally(has_floats ? plan::levels_as(picture.node, SampleType::U16) : picture.node);
  const std::size_t bins = tally.counts.size() / layout.channels;
  std::vector<Statistics> channels;
  channels.reserve(layout.channels);
  for (int c = 0; c < layout.channels; ++c) {
    channels.push_back(statistics_of(std::span(tally.counts).subspan(c * bins, bins),
                                     1.0 * layout.width * layout.height));
  }
  if (has_floats) {
    const plan::Tally extremes = evaluator.tally(plan::levels_as(picture.node, SampleType::F32));
    measure_floats(picture, evaluator, extremes, channels);
  }
  return channels;
}

Statistics overall_statistics(std::span<const Statistics> channels) {
  Statistics all{channels[0].least, channels[0].most};
  for (const Statistics& channel : channels) {
    all.least = std::min(all.least, channel.least);
    all.most = std::max(all.most, channel.most);
    all.depth = std::max(all.depth, channel.depth);
    for (const auto measure :
         {&Statistics::mean, &Statistics::median, &Statistics::deviation, &Statistics::kurtosis,
          &Statistics::skewness, &Statistics::entropy}) {
      all.*measure += channel.*measure / static_cast<double>(channels.size());
    }
  }
  return all;
}

std::optional<std::vector<ColourCount>> count_colours(Picture& picture, plan::Evaluator& evaluator,
                                                      std::size_t most) {
  const std::size_t channels = picture.layout().channels;
  std::unordered_map<std::uint64_t, std::int64_t> counts;
  for_rows_while(picture, evaluator, "counting colours", [&](int, std::span<const float> samples) {
    for (std::size_t i = 0; i < samples.size() && counts.size() <= most; i += channels) {
      std::uint64_t key = 0;
      for (std::size_t c = 0; c < channels; ++c) key = key << 16 | to_sixteen_bits(samples[i + c]);
      ++counts[key];
    }
    return counts.size() <= most;
  });
  if (counts.size() > most) return std::nullopt;
  std::vector<std::pair<std::uint64_t, std::int64_t>> sorted(counts.begin(), counts.end());
  std::ranges::sort(sorted);
  std::vector<ColourCount> colours;
  colours.reserve(sorted.size());
  for (auto [key, pixels] : sorted) {
    std::array<float, 4> samples{};
    for (std::size_t c = channels; c-- > 0; key >>= 16)
      samples[c] = static_cast<float>(key & 65535) / 257;
    colours.push_back({colour_of(std::span(samples).first(channels)), pixels});
  }
  return colours;
}

std::string apparent_type(Picture& picture, plan::Evaluator& evaluator) {
  constexpr std::size_t kLargestPalette = 256;
  const std::string alpha = picture.layout().has_alpha() ? "Alpha" : "";
  const auto colours = count_colours(picture, evaluator, kLargestPalette);
  if (!colours) return (picture.layout().channels < 3 ? "Grayscale" : "TrueColor") + alpha;
  const auto is_gray = [](const ColourCount& count) { return count.colour.is_gray(); };
  const auto is_extreme = [](const ColourCount& count) {
    return count.colour.red == 0 || count.colour.red == 255;
  };
  if (!std::ranges::all_of(*colours, is_gray)) return "Palette" + alpha;
  return alpha.empty() && std::ranges::all_of(*colours, is_extreme) ? "Bilevel"
                                                                    : "Grayscale" + alpha;
}

std::string pixel_signature(Picture& picture, plan::Evaluator& evaluator) {
  SHA2_CTX context;
  SHA256Init(&context);
  std::vector<float> row;
  for_each_row(picture, evaluator, "the signature", [&](int, std::span<const float> samples) {
    row.clear();
    for (const float level : samples) {
      row.push_back(static_cast<float>(to_sixteen_bits(level) / 65535.0));
    }
    SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(row.data()),
                 row.size() * sizeof(float));
  });
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256Final(digest.data(), &context);
  std::string text;
  for (const std::uint8_t byte : digest) text += fmt::format("{:02x}", byte);
  return text;
}

std::uint16_t to_sixteen_bits(double level) {
  return level > 0 ? static_cast<std::uint16_t>(std::lrint(std::min(level * 257, 65535.0))) : 0;
}

}  // namespace pixwind::ops
