#include "codecs/format.h"

namespace pixwind::codecs {

std::string_view gray_type_name(const TypeClues& clues) {
  return clues.gray ? "Grayscale" : "";
}

std::string_view full_type_name(const TypeClues& clues) {
  if (clues.gray) return clues.alpha && clues.pixels_read ? "GrayscaleAlpha" : "Grayscale";
  if (clues.palette) return clues.alpha ? "PaletteAlpha" : "Palette";
  return clues.alpha ? "TrueColorAlpha" : "TrueColor";
}

}  // namespace pixwind::codecs
