#include "ops/describe/statistics.h"

#include <fmt/core.h>
#include <sha2.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "ops/describe/pixels.h"

namespace pixwind::ops {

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
