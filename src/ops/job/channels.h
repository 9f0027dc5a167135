#pragma once

#include <array>
#include <string_view>

#include "plan/graph.h"

namespace pixwind::ops {

/// For each channel of a picture, whether an operator changes it.
struct Selection {
  std::array<bool, 4> channels{};
  int count = 0;  ///< Of the picture's channels.

  bool operator[](int channel) const { return channels[channel]; }
  bool all() const;
  bool none() const;
};

/// The `-channel` setting of a picture.
struct ChannelMask {
  bool red = true;
  bool green = true;
  bool blue = true;
  bool alpha = true;

  /// Whether a mask was given, even one of every channel, and whether it named `sync`. Operators
  /// that gather statistics then treat channels apart.
  bool is_explicit = false;
  bool sync = true;

  /// Red stands for a gray picture's gray.
  Selection select(const Layout& layout) const;
};

ChannelMask parse_channel_mask(std::string_view text);

/// `changed` in the selected channels, and `kept` in the others.
plan::NodePtr mix_channels(const Selection& selection, const plan::NodePtr& changed,
                           const plan::NodePtr& kept);

/// The picture with `formula` applied to every sample, in levels.
plan::NodePtr map_samples(const plan::NodePtr& picture,
                          const std::function<plan::Value(plan::Value)>& formula);

/// Rec. 709 luma of the stored values. Of a gray pixel, even with three channels, exactly its gray.
plan::Value luma(const plan::Pixel& pixel);

/// The picture with 1 to 4 channels: gray is repeated or is the luma, alpha is opaque or dropped.
plan::NodePtr with_channels(const plan::NodePtr& picture, int channels);

}  // namespace pixwind::ops
