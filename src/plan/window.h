#pragma once

#include <map>
#include <memory>
#include <vector>

#include "plan/segment.h"

namespace pixwind::plan {

/// Whether a rectangle of the primitive's result needs only a rectangle of its input to be present.
bool works_in_windows(const Primitive& primitive);

/// The plan of a whole picture, from which plans for rectangles of its result are cut. They keep
/// every planned step as it is, at the whole picture's positions, and so give its very pixels.
class WholePlan {
 public:
  /// `segments` are in the order to run them, and all their steps work in windows. `picture` is the
  /// source that is there only in part; any other is held whole, or made by a segment.
  WholePlan(std::vector<Segment> segments, std::shared_ptr<Source> picture);

  const Layout& layout() const { return segments_.back().layout(); }

  /// The pixels of the picture that a non-empty rectangle of the result needs; never empty.
  Rect input_for(const Rect& window) const;

  /// The segments whose result is that rectangle alone. `pixels` are those of input_for(window).
  std::vector<Segment> cut(const Rect& window, const Band& pixels) const;

 private:
  /// What is needed of the picture, of each held result, and, under null, of the last result.
  std::map<const Source*, Rect> needs_of(const Rect& window) const;

  std::vector<Segment> segments_;
  std::shared_ptr<Source> picture_;
};

}  // namespace pixwind::plan
