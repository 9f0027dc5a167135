#pragma once

#include "ops/job/picture.h"

namespace pixwind::ops {

/// The turns and mirrorings, each with the value of the EXIF orientation that it puts right.
enum class Turn { None = 1, Flop, Half, Flip, Transpose, Clockwise, Transverse, Anticlockwise };

/// Turns the pixels, the page and the resolution. The picture's orientation stays as it is.
void turn(Picture& picture, Turn how);

/// Turns the picture upright, and resets its orientation.
void auto_orient(Picture& picture);

/// ImageMagick's names for the orientations 0 to 8.
constexpr std::array<std::string_view, 9> kOrientationNames{
    "Undefined", "TopLeft",  "TopRight",    "BottomRight", "BottomLeft",
    "LeftTop",   "RightTop", "RightBottom", "LeftBottom"};

}  // namespace pixwind::ops
