#include "jpeg/frame.h"

namespace pixwind::jpeg {

Layout Frame::layout() const {
  return {ceil_div(geometry.width * scale_eighths, kBlockSide),
          ceil_div(geometry.height * scale_eighths, kBlockSide), geometry.components,
          SampleType::U8};
}

Plane Frame::plane(int component) const {
  const Factors& luma = geometry.factors[0];
  const Factors& own = geometry.factors[component];
  Plane plane{.block_side = scale_eighths,
              .doubles_across = own.across < luma.across,
              .doubles_down = own.down < luma.down};
  // In a scaled decode, libjpeg lets the IDCT do the doubling if that is needed both ways.
  if (plane.doubles_across && plane.doubles_down && scale_eighths < kBlockSide) {
    plane = {.block_side = 2 * scale_eighths};
  }
  plane.width = ceil_div(geometry.width * own.across * plane.block_side, luma.across * kBlockSide);
  plane.height = ceil_div(geometry.height * own.down * plane.block_side, luma.down * kBlockSide);
  plane.interpolates =
      fancy_upsampling && scale_eighths > 1 && (!plane.doubles_across || plane.width > 2);
  return plane;
}

}  // namespace pixwind::jpeg
