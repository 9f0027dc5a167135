#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/band.h"

namespace pixwind::ops {

/// A connected component: pixels that a path of like neighbours joins.
struct Blob {
  Rect box;
  std::int64_t area = 0;
  double sum_x = 0;
  double sum_y = 0;
  std::array<double, 4> colour{};  ///< The mean of its pixels when it was found, in levels.
};

/// The connected components of a picture, found on the host. They are numbered in the order of
/// their first pixels.
class Blobs {
 public:
  /// The bits of `links`, a picture of bytes, say which neighbours a pixel is like: from the
  /// lowest, those at kOffsets. `levels` is the picture itself.
  Blobs(const ImageView& links, const ImageView& levels);

  /// The neighbours that come before a pixel. The first two share a side with it.
  static constexpr std::array<std::array<int, 2>, 4> kOffsets{
      {{0, -1}, {-1, 0}, {-1, -1}, {1, -1}}};

  /// ImageMagick's limit, since a blob's number is a 16-bit sample.
  static constexpr std::size_t kMostBlobs = 65536;

  /// One that was merged into another has no area.
  const std::vector<Blob>& all() const { return blobs_; }

  int number_at(int x, int y) const;

  /// Gives a blob's pixels to the blob that it touches most often at the first `offsets` of
  /// kOffsets.
  void merge_away(int number, int offsets);

 private:
  Layout layout_;
  std::vector<std::int32_t> labels_;  // for each pixel, the blob that it was found in
  std::vector<Blob> blobs_;
  mutable std::vector<std::int32_t> merged_into_;  // for each blob, another one or itself
};

}  // namespace pixwind::ops
