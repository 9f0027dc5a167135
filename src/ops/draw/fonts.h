#pragma once

#include <tuple>

#include "ops/draw/draw_settings.h"

/// Finding the files of fonts.
namespace pixwind::ops::draw {

struct FontFile {
  std::string path;
  int index = 0;  ///< Of the font, in a file that has several.

  bool operator<(const FontFile& other) const {
    return std::tie(path, index) < std::tie(other.path, other.index);
  }
};

/// The file that is named, the font that the site's type.xml or ImageMagick would list under that
/// name, or fontconfig's match. The default is Helvetica. A font that is not installed gives a
/// warning, and a stand-in.
FontFile find_font(const FontRequest& request, const Settings& settings);

/// The font most like `request` among those that have `character`. If none has it, this font lacks
/// it too.
FontFile find_font_with(char32_t character, const FontRequest& request);

/// The installed fonts, as ImageMagick's `-list font` shows them.
std::string font_list();

}  // namespace pixwind::ops::draw
