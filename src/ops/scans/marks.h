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

  /// The height of small letters in pixels, or 0 if there are hardly any.
  int text_height() const { return text_height_; }

  /// The pieces that have the size of a letter of that height.
  int count_letters(int text_height) const;

  /// Whether long pieces have as many strokes as text: letters that hang on a rule.
  bool has_joined_letters() const;

  /// A copy of bits() with only the pieces that have the size of a letter.
  Band only_letters() const;

  /// If dust lies all over the page, whitens it in bits(), and returns how many specks there were.
  /// A few are left alone: they do less harm than losing a full stop.
  /// `ruled` is the page before any rules were taken from it.
  int remove_dust(const ImageView& ruled);

 private:
  void measure_text(int dpi);

  Band bits_;
  Components components_;
  std::vector<bool> in_picture_;
  int text_height_ = 0;
  int usual_height_;  // at the page's resolution
};

}  // namespace pixwind::ops
