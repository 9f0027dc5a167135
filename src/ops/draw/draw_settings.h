#pragma once

#include "ops/draw/path.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace draw {

/// How the outline of a shape is stroked. The enums are in the order of Cairo's.
struct Pen {
  enum class Cap { Butt, Round, Square };
  enum class Join { Miter, Round, Bevel };

  double width = 1;
  Cap cap = Cap::Butt;
  Join join = Join::Miter;
  double miter_limit = 10;
  std::vector<double> dashes;
  double dash_offset = 0;
};

/// The font that is asked for. A name goes before the rest.
struct FontRequest {
  enum class Slant { Normal, Italic, Oblique };

  std::string name;  ///< Of a font or of its file.
  std::string family;
  int weight = 400;  ///< As in CSS.
  Slant slant = Slant::Normal;
  int width_percent = 100;
};

enum class Direction { Automatic, RightToLeft, LeftToRight };

/// These throw ErrorCode::Usage.
int parse_weight(std::string_view text);
FontRequest::Slant parse_slant(std::string_view text);
int parse_stretch(std::string_view text);
Direction parse_direction(std::string_view text);

}  // namespace draw

/// The settings of text and shapes, apart from the fill and the gravity, which others use too.
struct DrawSettings {
  std::shared_ptr<const Picture> tile;  ///< A held picture that is repeated in place of the fill.
  Box tile_offset;
  Colour stroke{0, 0, 0, 0};
  draw::Pen pen;
  bool antialias = true;
  draw::Transform transform;

  draw::FontRequest font;
  std::optional<double> pointsize;
  Colour undercolour{0, 0, 0, 0};
  double kerning = 0;
  double interword_spacing = 0;  ///< 0 for the font's own.
  double interline_spacing = 0;
  draw::Direction direction = draw::Direction::Automatic;
};

const DrawSettings& drawing_of(const Settings& settings);

/// The drawing settings, to be changed. Earlier copies of `settings` keep theirs.
DrawSettings& change_drawing(Settings& settings);

}  // namespace pixwind::ops
