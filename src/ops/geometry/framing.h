#pragma once

#include "ops/job/picture.h"

/// Cutting pictures out, and padding them.
namespace pixwind::ops {

/// A pass keeps all its files open, and a process may have only so many.
constexpr std::size_t kMostOpenPictures = 128;

/// A picture of one colour, with 1 to 4 channels.
plan::NodePtr solid(Size size, int channels, const Colour& colour);

/// The pixels in `box`, whose sides are those of a picture. `fill` lies outside the picture.
plan::NodePtr window(const plan::NodePtr& picture, const Box& box,
                     const Colour& fill = {0, 0, 0, 0});

/// The picture at the top left of `size`, with its last column and row repeated.
plan::NodePtr edge_padded(const plan::NodePtr& picture, Size size);

/// The channels that a picture needs to take in `colour`.
int channels_for(const Layout& layout, const Colour& colour);

/// The fewest channels that hold pictures of both kinds.
int common_channels(int one, int other);

/// The sides of `box`. Throws ErrorCode::Limit if they make no picture, or too large a one.
Size checked_size(const Box& box, const Limits& limits);

/// Keeps what lies in `box`, which is on the canvas; a side of 0 is the canvas's. A box that misses
/// the picture gives a warning, and ImageMagick's outcome.
void crop(Picture& picture, Box box, const Settings& settings);

/// Leaves what ImageMagick leaves where nothing remains: one transparent pixel, off the canvas.
void leave_nothing(Picture& picture, const Settings& settings);

}  // namespace pixwind::ops
