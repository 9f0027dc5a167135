#pragma once

#include <array>

#include "codecs/common/bytes.h"
#include "core/rows.h"

namespace pixwind::codecs {

/// The screen on which a viewer plays an animation. As in every browser, it starts transparent,
/// and a frame that is disposed of to the background leaves it so. A copy goes on by itself.
class FrameCanvas {
 public:
  /// `type` is U8 or U16. `bare` is the colour, from 0 to 255, of pixels that nothing covers.
  FrameCanvas(int width, int height, SampleType type, const std::array<double, 3>& bare = {});

  /// Disposes of the frame before, and paints this one with its corner at (x, y). Its samples are
  /// integers or bits, with any number of channels.
  void paint(const ImageView& pixels, std::int64_t x, std::int64_t y, const Frame& frame);

  /// Does to the last frame what its disposal says, unless that has been done.
  void dispose();

  /// RGBA.
  ImageView view() const { return {pixels_.data(), layout_}; }

  /// Fills `rows`, which are RGB or RGBA, with the rows from `y` on.
  void copy_to(int y, const MutableImageView& rows) const;

 private:
  MutableImageView part(const Rect& rect);

  Layout layout_;
  Bytes pixels_;
  Bytes bare_row_;
  Rect last_rect_;
  Disposal last_disposal_ = Disposal::None;
  Bytes covered_;  // what lay in last_rect_, if it is to come back
};

/// Follows, without pixels, whether a canvas may have transparent ones.
class CanvasCover {
 public:
  /// Takes note of the next frame. `fills` says that it reaches every pixel of the canvas.
  void paint(bool has_alpha, bool fills, const Frame& frame);

  /// While that frame is shown, and once it has been disposed of.
  bool has_holes() const { return has_holes_; }
  bool leaves_holes() const { return leaves_holes_; }

  /// What to say of the whole canvas, so that it plays as that frame did: it is cleared if the next
  /// may have holes.
  Frame as_whole(Frame frame) const;

 private:
  bool has_holes_ = true;
  bool leaves_holes_ = true;
};

/// Whether a picture at `place` reaches every pixel of a canvas of this size.
bool fills_canvas(const Layout& picture, const Canvas& place, int width, int height);

/// The smallest rectangle that holds every pixel in which two pictures of one layout differ.
Rect bounds_of_difference(const ImageView& one, const ImageView& other);

inline ImageView cropped(const ImageView& picture, const Rect& rect) {
  return picture.crop(rect.x.begin, rect.y.begin, rect.x.size(), rect.y.size());
}

}  // namespace pixwind::codecs
