#pragma once

#include "ops/draw/draw_settings.h"

/// Turning outlines into pixels, on the host.
namespace pixwind::ops::draw {

/// An area of one colour: the inside of a path, what a pen leaves along it, or both.
struct Mark {
  enum class Inside { None, NonZero, EvenOdd };

  std::shared_ptr<const Path> path;
  Transform transform;  ///< To the picture, whose first pixel spans 0 to 1.
  Colour colour;
  Inside inside = Inside::None;
  std::optional<Pen> pen;
  bool antialias = true;
};

/// The pixels of a picture of `size` that the mark may touch. Throws ErrorCode::Limit for a mark
/// that lies absurdly far out, or has too many dashes.
Rect reach_of(const Mark& mark, Size size);

/// The marks, one over the other, as a picture of `area` with 16-bit samples: gray or RGB, already
/// multiplied by the alpha that follows. Its rows are made as they are read, and only once.
plan::NodePtr layer_of_marks(std::vector<Mark> marks, const Rect& area, bool is_gray);

}  // namespace pixwind::ops::draw
