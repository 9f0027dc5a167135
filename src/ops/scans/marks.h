#pragma once

#include <span>

#include "ops/scans/components.h"

namespace pixwind::ops {

/// A page's pieces of ink outside its pictures, told apart into letters, punctuation and dust.
class Marks {
 public:
  /// `bits` is in host memory.
  Marks(Band bits, std::span<const Rect> pictures, int dpi);

  const Band& bits() const { return bits_; }

  const Components& pieces() const { return components_; }

  /// The boxes of the pieces that could be letters, whichever way up the page lies.
  std::vector<Rect> letters() const;

  /// Those of the pieces that could be full stops or commas.
  std::vector<Rect> dots() const;

  /// The height of small letters in pixels, or 0 if there are hardly any.
  int text_height() const { return text_height_; }

  /// That, or else the height that is usual at the page's resolution.
  int likely_text_height() const { return text_height_ > 0 ? text_height_ : usual_height_; }

  /// The pieces that have the size of a letter of that height.
  int count_letters(int text_height) const;

  /// Whether long pieces have as many strokes as text: letters that hang on a rule.
  bool has_joined_letters() const;

  /// A copy of bits() with only the pieces that have the size of a letter.
  Band only_letters() const;

  /// A copy of bits() without the pieces that `doomed` marks.
  Band without(const std::vector<bool>& doomed) const;

  /// Marks the specks among the pieces, if dust lies all over the page; else it is empty.
  /// A few are left alone: they do less harm than losing a full stop.
  /// `ruled` is the page before any rules were taken from it.
  std::vector<bool> find_dust(const ImageView& ruled) const;

 private:
  void measure_text(int dpi);

  Band bits_;
  Components components_;
  std::vector<bool> in_picture_;
  int text_height_ = 0;
  int usual_height_;  // at the page's resolution
};

}  // namespace pixwind::ops
