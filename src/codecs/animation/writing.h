#pragma once

#include "codecs/animation/canvas.h"
#include "codecs/encoder.h"
#include "core/band.h"

/// What the writers of animations share.
namespace pixwind::codecs {

/// The canvas that a picture names, and its place there; its own size if it names none.
Canvas canvas_of(const PictureInfo& picture);

/// A frame's delay in other ticks, rounded.
std::int64_t delay_in(const Frame& frame, int ticks_per_second);

/// Warns, and returns true, if some of the picture lies outside the first frame's `canvas`.
bool warn_if_cut_off(const WriteContext& to, const Canvas& canvas);

/// Frames that wait to be encoded side by side, and then to be written in order.
class FrameBatch {
 public:
  using Write = std::function<void()>;
  using Encode = std::function<Write()>;

  /// Takes the frame of `to`, which holds `pixels` until it is encoded. The last frame, like one
  /// that fills the batch, is written before this returns.
  void add(const WriteContext& to, const Layout& pixels, Encode encode);

 private:
  std::vector<Encode> waiting_;
  std::int64_t bytes_ = 0;
};

/// Plays the pictures that are written, and gives the rectangle that each changes. Such frames
/// replace what is under them, and need no disposal.
class FrameChanges {
 public:
  /// The first picture gives the canvas. A rectangle starts at multiples of `alignment`.
  FrameChanges(const WriteContext& first, int alignment);

  struct Change {
    int x = 0;
    int y = 0;
    Band pixels;  ///< RGBA. The whole canvas for the first picture, and never empty.
  };

  Change next(const WriteContext& to, const ImageView& picture);

 private:
  const Canvas size_;
  const int alignment_;
  FrameCanvas canvas_;
  Bytes before_;
  bool has_warned_ = false;
};

/// The state of a file's writer, which is made from the first picture's context.
template <class State>
State& state_of(const WriteContext& to) {
  if (to.page == 0) to.state = std::make_unique<State>(to);
  return static_cast<State&>(*to.state);
}

/// A copy that lasts.
Band copy_of(const ImageView& pixels);

}  // namespace pixwind::codecs
