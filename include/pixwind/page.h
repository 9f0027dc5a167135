#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "pixwind/pipeline.h"

/// The statistics behind Tesseract's thresholding, for callers that need more than the picture.
/// Samples are taken at 8 bits: of 16 bits, the high byte. Failures are pixwind::Error.
namespace pixwind {

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// How many samples of a channel have each value.
using Histogram = std::array<std::uint32_t, 256>;

/// One for each channel, alpha included. A `region` must lie inside the picture.
std::vector<Histogram> histograms(const ImageView& picture,
                                  const std::optional<Rectangle>& region = {},
                                  const RunOptions& options = {});

/// What Otsu's method makes of one channel.
struct OtsuChannel {
  /// The values are those of Tesseract's `hi_value`.
  enum class Ink { None = -1, Above = 0, AtOrBelow = 1 };

  int threshold = -1;   ///< −1 for a constant channel.
  Ink ink = Ink::None;  ///< None if the channel takes no part.

  bool operator==(const OtsuChannel&) const = default;
};

struct OtsuResult {
  Image page;  ///< Packed bits, of the region's size: black where any channel finds ink.
  std::vector<OtsuChannel> channels;
};

/// Tesseract's global threshold, pixel for pixel. Packed bits pass unchanged.
OtsuResult otsu(const ImageView& picture, const std::optional<Rectangle>& region = {},
                const RunOptions& options = {});

}  // namespace pixwind
