#pragma once

#include <vector>

#include "core/band.h"

namespace pixwind::ops {

struct Component {
  Rect box;
  std::int64_t area = 0;

  int width() const { return box.x.size(); }
  int height() const { return box.y.size(); }
};

/// The 8-connected pieces of ink in packed bits, found on the host.
class Components {
 public:
  explicit Components(const ImageView& bits);

  /// In the order of their first pixels, so by their top rows.
  const std::vector<Component>& all() const { return components_; }

  /// Whitens those that `doomed` marks, in the picture that they were found in.
  void erase(const std::vector<bool>& doomed, const MutableImageView& bits) const;

  /// The rows in which components of at least that width have at least so many runs of ink.
  int busy_rows(int least_width, int least_runs) const;

  /// For each, whether it has a pixel that is also black in `bits`, which have the same size.
  std::vector<bool> touched_by(const ImageView& bits) const;

  /// For each row of one component's box, the columns from its first to its last pixel there.
  std::vector<Span> extents(int component) const;

  /// The gaps of at most `widest` pixels between the runs in a component's last row, each with a
  /// pixel of those runs.
  std::vector<Rect> gaps_at_feet(int widest) const;

  /// The median length of the runs of ink, which in text is the width of a stroke; 0 if none.
  int median_run() const;

 private:
  struct Run {
    Span columns;
    int label;  // an earlier run of its component, or itself; at last the component's number
  };

  void add_runs(const std::byte* row, int width);
  int root_of(int run);

  std::vector<Run> runs_;
  std::vector<int> row_starts_{0};
  std::vector<Component> components_;
};

/// Whether any of the packed bits is black.
bool has_ink(const ImageView& bits);

/// How many of the packed bits are black.
std::int64_t count_ink(const ImageView& bits);

/// Sets a run of a row of packed bits.
void paint(std::byte* row, Span columns, bool white);

}  // namespace pixwind::ops
