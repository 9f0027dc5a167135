#pragma once

#include <span>
#include <vector>

#include "core/band.h"

/// Lines of text, found by linking each letter to its neighbour. They may slant or curve.
namespace pixwind::ops {

inline double middle_of(Span span) {
  return (span.begin + span.end) / 2.0;
}

/// The boxes of a line's letters, from left to right. A wide gap ends a line.
using TextLine = std::vector<Rect>;

/// How the letters of a page's lines stand beside their neighbours.
struct Alignment {
  int pairs = 0;
  int level = 0;      ///< The pairs that have their tops or their feet in line.
  int only_feet = 0;  ///< As an "h" beside an "e".
  int only_tops = 0;  ///< As a "p" beside an "e".
};

/// The lines of a page that run from left to right.
class TextLines {
 public:
  TextLines(std::span<const Rect> letters, int text_height);

  const std::vector<TextLine>& all() const { return lines_; }
  int letter_count() const { return letter_count_; }
  const Alignment& alignment() const { return alignment_; }

  /// Whether there are enough letters that stand as evenly as type does. Handwriting, the grain of
  /// a table and the hatching of a drawing do not.
  bool is_print() const;

  /// The angles in degrees by which stretches of the lines rise to the right.
  std::vector<double> slopes() const;

 private:
  std::vector<TextLine> lines_;
  int letter_count_ = 0;
  Alignment alignment_;
};

/// Whether the letters are print, in lines that run across the page or down it.
bool is_print_either_way(std::span<const Rect> letters, int text_height);

/// The median of the degrees by which such lines stray from the page's rows or columns.
double tilt_either_way(std::span<const Rect> letters, int text_height);

/// Of the letters that have a neighbour, the share whose nearest lies above or below them.
double share_in_columns(std::span<const Rect> letters, int text_height);

}  // namespace pixwind::ops
