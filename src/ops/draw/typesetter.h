#pragma once

#include "ops/draw/draw_settings.h"

namespace pixwind::ops::draw {

/// A line of text that has been shaped. Lengths are pixels, from the left end of its baseline.
struct TextLine {
  Path outline;
  double width = 0;
  double top = 0;       ///< How high its tallest glyph reaches.
  double overhang = 0;  ///< The most that any glyph reaches to the left of its own start.
};

/// Lines of text, with the measures of their font.
struct TextBlock {
  std::vector<TextLine> lines;
  double ascent = 0;
  double descent = 0;    ///< Negative below the baseline.
  double spacing = 0;    ///< Between the lines, beyond their own height.
  double underline = 0;  ///< How far below the baseline the font puts that.

  double line_height() const { return ascent - descent; }
  double width() const;
  double height() const;
};

/// Shapes UTF-8 text in the font of the settings. Characters that this font lacks are taken from
/// others. Glyphs advance by whole pixels, as ImageMagick's do.
class Typesetter {
 public:
  explicit Typesetter(const Settings& settings);
  ~Typesetter();

  /// The default is that of the settings.
  void set_pointsize(double points);

  /// A line for each that the text has. Throws ErrorCode::Limit for absurdly much.
  TextBlock set(std::string_view text);

 private:
  class Shaper;
  std::unique_ptr<Shaper> shaper_;
};

constexpr double kDefaultPointsize = 12;

/// FreeType counts the pixels of a font's size in 16 bits, and glyphs may be larger than that.
constexpr double kLargestFontPixels = 16384;

}  // namespace pixwind::ops::draw
