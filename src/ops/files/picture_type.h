#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// An argument of `-type`.
struct PictureType {
  std::string_view name;
  int channels = 0;  ///< 0 to leave the picture as it is.
  bool bilevel = false;
  bool palette = false;
  bool cmyk = false;
};

constexpr PictureType kPictureTypes[] = {
    {"Bilevel", 1, true},
    {"Grayscale", 1},
    {"GrayscaleAlpha", 2},
    {"GrayscaleMatte", 2},
    {"TrueColor", 3},
    {"TrueColorAlpha", 4},
    {"TrueColorMatte", 4},
    {"Palette", 3, false, true},
    {"PaletteAlpha", 4, false, true},
    {"PaletteMatte", 4, false, true},
    {"ColorSeparation", 4, false, false, true},
    {"Optimize"},
    {"Undefined"},
};

/// Converts the pictures now in the list.
void convert_to_type(const PictureType& type, Job& job);

}  // namespace pixwind::ops
