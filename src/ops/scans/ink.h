#pragma once

#include "ops/arguments/colour_spec.h"
#include "plan/graph.h"

namespace pixwind::ops {

/// The black pixels of a picture of packed bits, as a set, with Leptonica's operations on it.
/// Operands have one size.
struct Ink {
  /// What erosion finds outside the page. Dilation never finds ink there.
  enum class Boundary { Asymmetric, Symmetric };

  /// Solid rectangles on a page of that size.
  static Ink of_areas(std::span<const Rect> areas, const Layout& page);

  Ink dilated(int width, int height) const;
  Ink eroded(int width, int height) const;
  Ink opened(int width, int height) const { return eroded(width, height).dilated(width, height); }

  /// With the asymmetric boundary, this can remove ink near the edges.
  Ink closed(int width, int height) const { return dilated(width, height).eroded(width, height); }
  Ink closed_safely(int width, int height) const;

  /// Every pixel moved right and down.
  Ink moved(int x, int y) const;

  Ink operator&(const Ink& other) const;
  Ink operator|(const Ink& other) const;
  Ink operator^(const Ink& other) const;
  Ink operator-(const Ink& other) const;

  plan::NodePtr bits;
  Boundary boundary = Boundary::Asymmetric;
};

/// An opaque picture with `colour` wherever the mask has ink, in the picture's type.
plan::NodePtr painted(const plan::NodePtr& picture, const Ink& mask, const Colour& colour);

}  // namespace pixwind::ops
