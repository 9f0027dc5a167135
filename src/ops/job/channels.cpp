#include "ops/job/channels.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

// A word of a channel list as letters of "rgba", and "s" for sync.
std::string channel_letters(const std::string& word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kWords{{
      {"red", "r"},
      {"gray", "r"},
      {"0", "r"},
      {"green", "g"},
      {"1", "g"},
      {"blue", "b"},
      {"2", "b"},
      {"alpha", "a"},
      {"opacity", "a"},
      {"matte", "a"},
      {"o", "a"},
      {"rgbo", "rgba"},
      {"all", "rgba"},
      {"sync", "s"},
  }};
  for (const auto& [name, letters] : kWords) {
    if (word == name) return std::string(letters);
  }
  // The channels of other colour spaces lie in the places of red, green and blue.
  constexpr std::array<std::string_view, 3> kOtherNames{"h hue", "s saturation chroma",
                                                        "l lightness luminance luminosity"};
  for (std::size_t c = 0; c < kOtherNames.size(); ++c) {
    if (std::ranges::count(split(kOtherNames[c], " "), word) > 0) return {"rgb"[c]};
  }
  if (word.find_first_not_of("rgba") != std::string::npos) {
    fail_usage("expected letters of RGBA, or a list of Red, Green, Blue, Alpha, All and Sync");
  }
  return word;
}

}  // namespace

bool Selection::all() const {
  return std::count(channels.begin(), channels.end(), true) == count;
}

bool Selection::none() const {
  return std::count(channels.begin(), channels.end(), true) == 0;
}

Selection ChannelMask::select(const Layout& layout) const {
  Selection selection{{red, green && layout.channels > 2, blue && layout.channels > 2, false},
                      layout.channels};
  if (layout.has_alpha()) selection.channels[layout.channels - 1] = alpha;
  return selection;
}

ChannelMask parse_channel_mask(std::string_view text) {
  if (equal_ignoring_case(text, "default")) return {};
  std::string letters;
  for (const std::string_view word : split(text, ",| ")) letters += channel_letters(to_lower(word));
  if (letters.empty()) fail_usage("expected one channel or more");
  const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
  return {has('r'), has('g'), has('b'), has('a'), true, has('s')};
}

plan::NodePtr mix_channels(const Selection& selection, const plan::NodePtr& changed,
                           const plan::NodePtr& kept) {
  if (selection.all() || selection.none()) return selection.all() ? changed : kept;
  return plan::point({changed, kept}, [&](std::span<const plan::Pixel> in) {
    plan::Pixel mixed;
    for (int c = 0; c < selection.count; ++c) mixed.push_back(in[selection[c] ? 0 : 1][c]);
    return mixed;
  });
}

plan::NodePtr map_samples(const plan::NodePtr& picture,
                          const std::function<plan::Value(plan::Value)>& formula) {
  return plan::point(picture, [&](plan::Pixel pixel) {
    for (plan::Value& sample : pixel) sample = formula(sample);
    return pixel;
  });
}

plan::Value luma(const plan::Pixel& pixel) {
  if (pixel.size() < 3) return pixel[0];
  // As differences from green, so that a gray pixel gives exactly its gray.
  return fma(0.212656, pixel[0] - pixel[1], fma(0.072186, pixel[2] - pixel[1], pixel[1]));
}

plan::NodePtr with_channels(const plan::NodePtr& picture, int channels) {
  const Layout from = picture->layout;
  if (from.channels == channels) return picture;
  return plan::point(picture, [&](const plan::Pixel& in) {
    plan::Pixel out;
    if (channels < 3) {
      out = {luma(in)};
    } else {
      out = from.channels < 3 ? plan::Pixel(3, in[0]) : plan::Pixel(in.begin(), in.begin() + 3);
    }
    if (channels % 2 == 0) out.push_back(from.has_alpha() ? in.back() : plan::kWhite);
    return out;
  });
}

}  // namespace pixwind::ops
