#pragma once

#include "ops/job/picture.h"

/// Turning pictures by any angle. Positive is clockwise.
namespace pixwind::ops {

/// Where a turned picture lies, and which point of the original each of its pixels shows.
struct Rotation {
  /// About the point (x, y), measured from the picture's corner. The box is ImageMagick's: it holds
  /// the whole picture, and half a pixel more.
  Rotation(Size from, double degrees, double x, double y, const Limits& limits);

  Box box;
  std::array<float, 6> map;  ///< As in plan::Warp.
};

/// With ImageMagick's default filter for distortions, and `fill` in the corners. The picture gains
/// the fill's colour and alpha, and its page takes the box's offset.
void rotate(Picture& picture, const Rotation& rotation, const Colour& fill);

/// A gray picture with bilinear interpolation, which is several times as fast.
plan::NodePtr rotated_gray(const plan::NodePtr& gray, const Rotation& rotation, float fill);

}  // namespace pixwind::ops
