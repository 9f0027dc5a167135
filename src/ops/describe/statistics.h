#pragma once

#include <vector>

#include "ops/job/picture.h"
#include "plan/evaluator.h"

/// Measures of a picture's pixels. Each function leaves the picture held.
namespace pixwind::ops {

struct ColourCount {
  Colour colour;
  std::int64_t pixels = 0;
};

/// The colours that differ at 16 bits, sorted by red, green, blue and alpha. Nothing if there are
/// more than `most`.
std::optional<std::vector<ColourCount>> count_colours(Picture& picture, plan::Evaluator& evaluator,
                                                      std::size_t most = SIZE_MAX);

/// ImageMagick's name for the plainest kind of picture that holds these pixels: "Palette", say.
std::string apparent_type(Picture& picture, plan::Evaluator& evaluator);

/// ImageMagick's signature: the SHA-256 of the 16-bit samples as floats from 0 to 1, in
/// hexadecimal.
std::string pixel_signature(Picture& picture, plan::Evaluator& evaluator);

/// A level out of 65535, rounded and clipped.
std::uint16_t to_sixteen_bits(double level);

}  // namespace pixwind::ops
